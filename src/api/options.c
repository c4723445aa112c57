#include "api/options.h"

#include "base/clock.h"
#include "base/limits.h"
#include "meeting/models/model.h"

#include <math.h>
#include <stddef.h>

// Each worker takes about 60 MB on a 1080p Zoom recording, and the default should stay under 400 MB.
enum { MOST_DEFAULT_WORKERS = 3 };

typedef struct Option Option;
struct Option {
    const char *name;
    size_t offset;
    bool (*parse)(const Option *option, const char *text, void *field);
    const char *expected; // for whole numbers, the range says it
    int least, most;
};

// An empty value forgets the one before.
static bool parse_text(G_GNUC_UNUSED const Option *option, const char *text, void *field) {
    g_free(*(char **)field);
    *(char **)field = *text ? g_strdup(text) : NULL;
    return true;
}

// Each value joins those before it, and an empty one forgets them.
static bool parse_list(G_GNUC_UNUSED const Option *option, const char *text, void *field) {
    GStrv *list = field;
    if (!*text) {
        g_clear_pointer(list, g_strfreev);
    } else if (!*list || !g_strv_contains((const char *const *)*list, text)) {
        guint count = *list ? g_strv_length(*list) : 0;
        *list = g_renew(char *, *list, count + 2);
        (*list)[count] = g_strdup(text);
        (*list)[count + 1] = NULL;
    }
    return true;
}

static bool parse_whole(const Option *option, const char *text, void *field) {
    gint64 number = 0;
    if (!g_ascii_string_to_signed(text, 10, option->least, option->most, &number, NULL))
        return false;
    *(int *)field = (int)number;
    return true;
}

static bool parse_percentages(const Option *option, const char *text, void *field) {
    return (!*text || g_ascii_string_to_signed(text, 10, 1, 100, NULL, NULL)) &&
           parse_list(option, text, field);
}

static bool parse_view(const Option *option, const char *text, void *field) {
    return rm_is_view_name(text) && parse_text(option, text, field);
}

static bool parse_time(G_GNUC_UNUSED const Option *option, const char *text, void *field) {
    return rm_clock_parse(text, field);
}

// As with a list, an empty value forgets those before it.
static bool parse_skip(G_GNUC_UNUSED const Option *option, const char *text, void *field) {
    GArray **skips = field;
    g_auto(GStrv) ends = g_regex_split_simple("\\s*(?:-|–)\\s*", text, G_REGEX_RAW, 0);
    RmInterval skip;
    if (!*text) {
        g_clear_pointer(skips, g_array_unref);
        return true;
    }
    if (g_strv_length(ends) != 2 || !rm_clock_parse(ends[0], &skip.start) ||
        !rm_clock_parse(ends[1], &skip.end) || skip.end <= skip.start)
        return false;
    *skips = g_array_append_val(*skips ? *skips : g_array_new(false, false, sizeof skip), skip);
    return true;
}

// "1,500" and "1.500" mean different amounts in different countries, so neither is guessed at.
static bool parse_amount(G_GNUC_UNUSED const Option *option, const char *text, void *field) {
    double amount = g_ascii_strtod(text, NULL);
    if (!g_regex_match_simple("^[0-9]{1,12}(\\.[0-9]{1,2})?$", text, G_REGEX_RAW, 0) || amount <= 0)
        return false;
    *(double *)field = amount;
    return true;
}

static bool parse_rate(G_GNUC_UNUSED const Option *option, const char *text, void *field) {
    char *end = NULL;
    double rate = g_ascii_strtod(text, &end);
    if (*end || !(rate > 0 && rate <= 1))
        return false;
    *(double *)field = rate;
    return true;
}

// `expected` reads "A or B", and the field becomes the index of the word.
static bool parse_choice(const Option *option, const char *text, void *field) {
    g_auto(GStrv) words = g_strsplit(option->expected, " or ", 0);
    for (int i = 0; words[i]; i++) {
        if (g_str_equal(text, words[i])) {
            *(int *)field = i;
            return true;
        }
    }
    return false;
}

// Reads the pattern's groups as numbers.
static bool scan(const char *pattern, const char *text, int *numbers, int count) {
    g_auto(GStrv) groups = g_regex_split_simple(pattern, text, G_REGEX_RAW, 0);
    if ((int)g_strv_length(groups) != count + 2)
        return false;
    for (int i = 0; i < count; i++)
        numbers[i] = (int)g_ascii_strtoll(groups[i + 1], NULL, 10);
    return true;
}

static bool parse_crop(G_GNUC_UNUSED const Option *option, const char *text, void *field) {
    int n[4];
    if (!scan("^([0-9]{1,6})[xX]([0-9]{1,6})\\+([0-9]{1,6})\\+([0-9]{1,6})$", text, n, 4) || !n[0] || !n[1])
        return false;
    *(RmRect *)field = (RmRect){n[2], n[3], n[0], n[1]};
    return true;
}

static bool parse_split(G_GNUC_UNUSED const Option *option, const char *text, void *field) {
    int n[3];
    if (!scan("^([0-9]{1,3})/([0-9]{1,3})/([0-9]{1,3})$", text, n, 3) || !n[0] || n[0] + n[1] + n[2] != 100)
        return false;
    memcpy(field, n, sizeof n);
    return true;
}

static bool parse_angles(G_GNUC_UNUSED const Option *option, const char *text, void *field) {
    int n[2];
    if (!scan("^([0-9]{1,2})-([0-9]{1,2})$", text, n, 2) || n[0] > n[1] || !n[1] || n[1] > 70)
        return false;
    memcpy(field, n, sizeof n);
    return true;
}

#define AMOUNT "a number above 0 with no currency sign or thousands separator, such as 12500 or 8.50"
#define FIELD(name) #name, offsetof(RmOptions, name)
static const Option options_table[] = {
    {FIELD(only), parse_text, NULL, 0, 0},
    {FIELD(start), parse_time, "seconds or [H:]MM:SS", 0, 0},
    {FIELD(end), parse_time, "seconds or [H:]MM:SS", 0, 0},
    {FIELD(crop), parse_crop, "WxH+X+Y", 0, 0},
    {FIELD(workers), parse_whole, NULL, 1, RM_MAX_WORKERS},
    {FIELD(exact), parse_choice, "false or true", 0, 0},
    {"deck", offsetof(RmOptions, decks), parse_list, NULL, 0, 0},
    {"skip", offsetof(RmOptions, skips), parse_skip, "a start and a later end, such as 45:00-1:00:30", 0, 0},
    {FIELD(logos), parse_text, NULL, 0, 0},
    {"min-exposure", offsetof(RmOptions, min_exposure), parse_time, "seconds", 0, 0},
    {"spot-price", offsetof(RmOptions, spot_price), parse_amount, AMOUNT, 0, 0},
    {FIELD(audience), parse_amount, AMOUNT, 0, 0},
    {FIELD(cpm), parse_amount, AMOUNT, 0, 0},
    {FIELD(timeout), parse_amount, "seconds above 0", 0, 0},
    {FIELD(reconnect), parse_time, "seconds or [H:]MM:SS", 0, 0},
    {"no-ocr", offsetof(RmOptions, no_ocr), parse_choice, "false or true", 0, 0},
    {FIELD(reuse), parse_choice, "false or true", 0, 0},
    {FIELD(library), parse_choice, "false or true", 0, 0},
    {FIELD(force), parse_choice, "false or true", 0, 0},
    {FIELD(language), parse_text, NULL, 0, 0},
    {FIELD(in), parse_text, NULL, 0, 0},
    {FIELD(image), parse_text, NULL, 0, 0},
    {FIELD(screen), parse_text, NULL, 0, 0},
    {FIELD(speaker), parse_text, NULL, 0, 0},
    {FIELD(brand), parse_text, NULL, 0, 0},
    {FIELD(moments), parse_text, NULL, 0, 0},
    {FIELD(limit), parse_whole, NULL, 1, 1000000},
    {FIELD(pad), parse_time, "seconds", 0, 0},
    {FIELD(boxes), parse_choice, "false or true", 0, 0},
    {"guess", offsetof(RmOptions, guess_by_rules), parse_choice, "model or rules", 0, 0},
    {FIELD(port), parse_whole, NULL, 0, 65535},
    {FIELD(transcript), parse_text, NULL, 0, 0},
    {FIELD(turns), parse_text, NULL, 0, 0},
    {FIELD(tracks), parse_text, NULL, 0, 0},
    {FIELD(gestures), parse_text, NULL, 0, 0},
    {FIELD(room), parse_text, NULL, 0, 0},
    {FIELD(speakers), parse_whole, NULL, 0, RM_MAX_VOICES},
    {FIELD(method), parse_choice,
     "bic or layered-hmm or multistream-dbn or mixed-state-dbn or early-fusion or combined", 0, 0},
    {FIELD(lexicon), parse_whole, NULL, 1, RM_LEXICONS},
    {FIELD(pitch), parse_choice, "correlation or sift", 0, 0},
    {FIELD(view), parse_view, "a name of lower-case letters, digits and hyphens that is no other track's", 0,
     0},
    {FIELD(noise), parse_whole, NULL, 1, 90},
    {"disturbance", offsetof(RmOptions, disturbances), parse_percentages, "a percentage from 1 to 100", 0, 0},
    {FIELD(seconds), parse_time, "seconds or [H:]MM:SS", 0, 0},
    {FIELD(password), parse_text, NULL, 0, 0},
    {FIELD(straighten), parse_text, NULL, 0, 0},
    {"loss", offsetof(RmOptions, bce), parse_choice, "triplet or bce", 0, 0},
    {FIELD(network), parse_choice, "brands or detector or embedding", 0, 0},
    {FIELD(margin), parse_rate, "a number above 0 and at most 1", 0, 0},
    {FIELD(angles), parse_angles, "degrees from 0 to 70, such as 30-60", 0, 0},
    {"arch", offsetof(RmOptions, reference), parse_choice, "default or reference", 0, 0},
    {FIELD(precision), parse_choice, "fp32 or int8", 0, 0},
    {FIELD(from), parse_text, NULL, 0, 0},
    {FIELD(freeze), parse_text, NULL, 0, 0},
    {FIELD(epochs), parse_whole, NULL, 1, 1000},
    {FIELD(batch), parse_whole, NULL, 2, 512},
    {FIELD(split), parse_split, "three percentages that add up to 100, such as 70/15/15", 0, 0},
    {FIELD(seed), parse_whole, NULL, 0, G_MAXINT},
    {FIELD(rate), parse_rate, "a number above 0 and at most 1", 0, 0},
    {FIELD(content), parse_text, NULL, 0, 0},
    {FIELD(count), parse_whole, NULL, 1, 999999},
};

RmOptions rm_options_default(void) {
    return (RmOptions){.end = INFINITY,
                       .min_exposure = 0.5,
                       .timeout = 5,
                       .limit = 1000,
                       .pad = 3,
                       .method = -1,
                       .lexicon = 1,
                       .reconnect = 30,
                       .workers = MIN((int)g_get_num_processors(), MOST_DEFAULT_WORKERS),
                       .split = {70, 15, 15},
                       .precision = -1,
                       .seed = 1};
}

void rm_options_clear(RmOptions *options) {
    g_strfreev(options->decks);
    g_strfreev(options->disturbances);
    g_free(options->view);
    g_clear_pointer(&options->skips, g_array_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(options_table); i++)
        if (options_table[i].parse == parse_text)
            g_free(G_STRUCT_MEMBER(char *, options, options_table[i].offset));
}

bool rm_options_set(RmOptions *options, const char *name, const char *value, GError **error) {
    for (const Option *option = options_table; option < options_table + G_N_ELEMENTS(options_table);
         option++) {
        if (!g_str_equal(option->name, name))
            continue;
        if (option->parse(option, value, G_STRUCT_MEMBER_P(options, option->offset)))
            return true;
        if (option->expected)
            return rm_misuse(error, "%s takes %s, not \"%s\"", name, option->expected, value);
        return rm_misuse(error, "%s takes a whole number from %d to %d, not \"%s\"", name, option->least,
                         option->most, value);
    }
    return rm_misuse(error, "there is no option \"%s\"", name);
}
