// The lexical signs. The lists are English; for another language only words and questions are counted.
#include "media/transcript.h"
#include "meeting/meeting.h"

#include <math.h>

static const char *const lists[][16] = {
    {"yeah", "yes", "yep", "okay", "ok", "right", "mm", "hmm", "mhm", "huh", "sure", "exactly", "no", NULL},
    {"you", "your", "anyone", "anybody", "everyone", "everybody", NULL},
    {"slide", "slides", "presentation", "next", "here", "show", "shows", "shown", "picture", "first",
     "findings", "example", NULL},
};

int rm_count_questions(const char *text) {
    int count = 0;
    bool asking = false;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        bool mark = c == '?' || c == 0xff1f || c == 0x61f;
        count += mark && !asking && (c != '?' || !g_ascii_isalnum(text[1]));
        asking = mark || (asking && c == '!');
    }
    return count;
}

void rm_meeting_add_words(RmMeeting *meeting, const GArray *transcript) {
    for (guint i = 0; i < transcript->len; i++) {
        const RmCue *cue = rm_cue_at(transcript, i);
        if (!cue->speaker)
            continue;
        int counts[RM_SIGNS] = {
            [RM_WORDS] = rm_count_words(cue->text), [RM_QUESTIONS] = rm_count_questions(cue->text)};
        g_autofree char *lower = g_ascii_strdown(cue->text, -1);
        g_auto(GStrv) words = g_strsplit_set(lower, " .,;:!?'\"-()", 0);
        for (GStrv word = words; *word; word++)
            for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
                counts[RM_ASSENTS + list] += g_strv_contains(lists[list], *word);
        double end = fmax(cue->end, cue->start + 0.1);
        for (RmSign sign = RM_WORDS; sign <= RM_SHOWINGS; sign++)
            rm_meeting_spread(meeting, rm_meeting_place(meeting, cue->speaker), sign, cue->start, end,
                              counts[sign] / (end - cue->start));
    }
}
