#include "media/muxer.h"

bool rm_muxer_accept(const RmMuxer *muxer, int status, GError **error) {
    return status >= 0 || rm_fail(error, "%s: cannot be written: %s", muxer->file->path, av_err2str(status));
}

bool rm_muxer_open(RmMuxer *muxer, const char *format, const char *path, GError **error) {
    if (!(muxer->file = rm_draft_new(path, error)))
        return false;
    // Without the prefix, FFmpeg would take a name such as "pipe:1" for an address.
    g_autofree char *url = g_strconcat("file:", muxer->file->partial, NULL);
    return rm_muxer_accept(muxer, avformat_alloc_output_context2(&muxer->context, NULL, format, url),
                           error) &&
           rm_muxer_accept(muxer, avio_open(&muxer->context->pb, url, AVIO_FLAG_WRITE), error);
}

bool rm_muxer_finish(RmMuxer *muxer, GError **error) {
    return rm_muxer_accept(muxer, av_write_trailer(muxer->context), error) &&
           rm_muxer_accept(muxer, avio_closep(&muxer->context->pb), error) &&
           rm_draft_publish(muxer->file, error);
}

void rm_muxer_clear(RmMuxer *muxer) {
    if (muxer->context)
        avio_closep(&muxer->context->pb);
    avformat_free_context(muxer->context);
    rm_draft_free(muxer->file);
}
