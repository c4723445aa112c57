#include "media/muxer.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

bool rm_muxer_accept(const RmMuxer *muxer, int status, GError **error) {
    return status >= 0 || rm_fail(error, "%s: cannot write the video: %s", muxer->path, av_err2str(status));
}

bool rm_muxer_open(RmMuxer *muxer, const char *path, GError **error) {
    muxer->path = g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(path), *partial = g_strconcat(path, ".XXXXXX", NULL);
    if (!rm_folder_make(folder, error))
        return false;
    int descriptor = g_mkstemp_full(partial, O_WRONLY, 0666);
    if (descriptor < 0)
        return rm_muxer_accept(muxer, AVERROR(errno), error);
    muxer->partial_path = g_steal_pointer(&partial);
    // Without the prefix, FFmpeg would take a name such as "pipe:1" for an address.
    g_autofree char *url = g_strconcat("file:", muxer->partial_path, NULL);
    return g_close(descriptor, error) &&
           rm_muxer_accept(muxer, avformat_alloc_output_context2(&muxer->context, NULL, "mp4", url), error) &&
           rm_muxer_accept(muxer, avio_open(&muxer->context->pb, url, AVIO_FLAG_WRITE), error);
}

bool rm_muxer_finish(RmMuxer *muxer, GError **error) {
    if (!rm_muxer_accept(muxer, av_write_trailer(muxer->context), error) ||
        !rm_muxer_accept(muxer, avio_closep(&muxer->context->pb), error))
        return false;
    if (g_rename(muxer->partial_path, muxer->path) != 0)
        return rm_muxer_accept(muxer, AVERROR(errno), error);
    g_clear_pointer(&muxer->partial_path, g_free);
    return true;
}

void rm_muxer_clear(RmMuxer *muxer) {
    if (muxer->context)
        avio_closep(&muxer->context->pb);
    avformat_free_context(muxer->context);
    if (muxer->partial_path)
        g_unlink(muxer->partial_path);
    g_free(muxer->partial_path);
    g_free(muxer->path);
}
