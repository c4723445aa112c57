#include "label/server.h"

#include "output/report.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <string.h>
#include <sys/random.h>

enum { TOKEN_BYTES = 16, LARGEST_BODY = 1 << 16, POLL_MS = 200, IDLE_SECONDS = 60 };

typedef struct {
    const GArray *frames;
    RmAnswers *answers;
    char prefix[2 * TOKEN_BYTES + 3], host[32]; // "/TOKEN/" and "127.0.0.1:PORT"
    bool done;
} Server;

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *type,
                               const void *body, size_t size) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, (void *)body, MHD_RESPMEM_MUST_COPY);
    const char *const headers[][2] = {{"Content-Type", type},
                                      {"Cache-Control", "no-store"},
                                      {"Referrer-Policy", "same-origin"},
                                      {"X-Content-Type-Options", "nosniff"},
                                      {"X-Frame-Options", "DENY"}};
    if (!response)
        return MHD_NO;
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result say(struct MHD_Connection *connection, unsigned status, const char *text) {
    return respond(connection, status, "text/plain; charset=utf-8", text, strlen(text));
}

static enum MHD_Result send_page(const Server *server, struct MHD_Connection *connection) {
    json_t *frames = json_array(), *classes = json_array();
    json_auto_t *data =
        json_pack("{s:b, s:o, s:o}", "boxes", server->answers->boxes, "frames", frames, "classes", classes);
    for (guint i = 0; i < server->answers->classes->len; i++)
        json_array_append_new(classes, json_string(server->answers->classes->pdata[i]));
    for (const RmFrame *frame = (RmFrame *)server->frames->data;
         frame < (RmFrame *)server->frames->data + server->frames->len; frame++)
        json_array_append_new(frames, json_pack("{s:s, s:f, s:O, s:f, s:b}", "source", frame->source, "time",
                                                frame->time, "guess", frame->guess, "confidence",
                                                (double)frame->confidence, "answered",
                                                g_hash_table_contains(server->answers->written, frame)));
    g_autofree char *page = rm_page_html(RM_LABEL_PAGE, data);
    return respond(connection, MHD_HTTP_OK, "text/html; charset=utf-8", page, strlen(page));
}

// GET N is a frame's picture, and PUT N its answer.
static enum MHD_Result route(Server *server, struct MHD_Connection *connection, const char *method,
                             const char *path, const GString *body) {
    bool gets = g_str_equal(method, MHD_HTTP_METHOD_GET), puts = g_str_equal(method, MHD_HTTP_METHOD_PUT);
    guint64 index = 0;
    if (gets && !*path)
        return send_page(server, connection);
    if (puts && g_str_equal(path, "done")) {
        server->done = true;
        return say(connection, MHD_HTTP_OK, "");
    }
    if (!(gets || puts) || !g_ascii_string_to_unsigned(path, 10, 0, server->frames->len - 1, &index, NULL))
        return say(connection, MHD_HTTP_NOT_FOUND, "no such thing");
    const RmFrame *frame = &g_array_index(server->frames, RmFrame, index);
    g_autoptr(GError) error = NULL;
    json_auto_t *answer = json_loadb(body->str, body->len, JSON_DECODE_ANY, NULL);
    g_autoptr(GBytes) jpeg = gets ? rm_timeline_kept_picture(frame->keeper, frame->picture, &error) : NULL;
    if (jpeg)
        return respond(connection, MHD_HTTP_OK, "image/jpeg", g_bytes_get_data(jpeg, NULL),
                       g_bytes_get_size(jpeg));
    return puts && rm_answers_give(server->answers, frame, answer, &error)
               ? say(connection, MHD_HTTP_OK, "")
               : say(connection, MHD_HTTP_BAD_REQUEST, error->message);
}

static bool is_own_page(const Server *server, struct MHD_Connection *connection, const char *url) {
    const char *origin = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_ORIGIN);
    g_autofree char *own = g_strconcat("http://", server->host, NULL);
    size_t length = strlen(server->prefix);
    int difference = strlen(url) < length;
    for (size_t i = 0; strlen(url) >= length && i < length;
         i++) // all of it, so that timing gives nothing away
        difference |= url[i] ^ server->prefix[i];
    return !difference &&
           g_strcmp0(MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_HOST),
                     server->host) == 0 &&
           (!origin || g_str_equal(origin, own));
}

// It is called for the headers, for each part of the body, and once more at its end.
static enum MHD_Result handle(void *user, struct MHD_Connection *connection, const char *url,
                              const char *method, G_GNUC_UNUSED const char *version, const char *data,
                              size_t *size, void **state) {
    Server *server = user;
    if (!*state) {
        *state = g_string_new(NULL);
        return is_own_page(server, connection, url)
                   ? MHD_YES
                   : say(connection, MHD_HTTP_FORBIDDEN, "open the address that reelmap label printed");
    }
    if (!*size)
        return route(server, connection, method, url + strlen(server->prefix), *state);
    GString *body = g_string_append_len(*state, data, (gssize)*size);
    *size = 0;
    return body->len <= LARGEST_BODY ? MHD_YES : MHD_NO;
}

static void end_request(G_GNUC_UNUSED void *user, G_GNUC_UNUSED struct MHD_Connection *connection,
                        void **state, G_GNUC_UNUSED enum MHD_RequestTerminationCode reason) {
    if (*state)
        g_string_free(*state, true);
}

bool rm_label_serve(const GArray *frames, RmAnswers *answers, RmServing serving, const RmProgress *progress,
                    GError **error) {
    Server server = {.frames = frames, .answers = answers};
    guint64 secret[TOKEN_BYTES / 8];
    if (getrandom(secret, sizeof secret, 0) != sizeof secret)
        return rm_fail(error, "the system gives no random numbers");
    g_snprintf(server.prefix, sizeof server.prefix, "/%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x/",
               secret[0], secret[1]);
    struct sockaddr_in loopback = {
        .sin_family = AF_INET, .sin_port = htons(serving.port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_AUTO, serving.port, NULL, NULL, handle, &server, MHD_OPTION_SOCK_ADDR,
                         &loopback, MHD_OPTION_NOTIFY_COMPLETED, end_request, NULL,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!daemon)
        return rm_fail(error, "cannot listen on port %d; it may be in use", serving.port);
    g_snprintf(server.host, sizeof server.host, "127.0.0.1:%u",
               MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    g_autofree char *url = g_strconcat("http://", server.host, server.prefix, NULL);
    serving.ready(serving.user, url);
    while (!server.done && rm_progress(progress, "Labelling", -1, NULL))
        MHD_run_wait(daemon, POLL_MS);
    MHD_run_wait(daemon, POLL_MS); // sends the last reply
    MHD_stop_daemon(daemon);
    return true;
}
