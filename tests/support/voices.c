#include "support/voices.h"

#include "support/support.h"

void write_speech(const char *path, const char *voice, int passage) {
    static const char *const passages[] = {
        "Thank you all for joining today so that we can go through the plan for the next quarter and agree "
        "on who will own each part of it",
        "We looked at the numbers again last week and found that most of our customers would rather pay once "
        "a year than every single month",
        "The new design is nearly ready although the team still wants to test it with a few more people "
        "before anything goes out of the door",
        "If nobody has other questions then I will write up what we decided and send it around by the end of "
        "the afternoon with the slides"};
    shell(
        "mkdir -p \"$(dirname '%s')\" && ffmpeg -v error -f lavfi -i 'flite=voice=%s:text=%s' -ar 16000 '%s'",
        path, voice, passages[passage], path);
}
