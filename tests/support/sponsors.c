#include "support/sponsors.h"

#include "support/support.h"

static void write_word(const char *path, const char *word, const char *font, const char *colour) {
    g_autofree char *drawing = g_strdup_printf(
        "<svg xmlns='http://www.w3.org/2000/svg' width='220' height='60'><text x='10' y='42' font-size='40' "
        "font-weight='bold' font-family='%s' fill='%s'>%s</text></svg>",
        font, colour, word);
    assert_true(g_file_set_contents(path, drawing, -1, NULL));
}

void write_broadcast(void) {
    shell("mkdir -p sponsors/Tidewell");
    write_word("sponsors/Halcyon.svg", "Halcyon", "Liberation Serif", "#123c7a");
    write_word("halcyon.svg", "Halcyon", "Liberation Serif", "white");
    write_word("quorvex.svg", "QUORVEX", "Liberation Sans", "#c01818");
    write_word("tidewell.svg", "tidewell", "DejaVu Sans", "#087060");
    write_word("stranger.svg", "BAMFIT", "Liberation Sans", "#c01818");
    shell("vips copy quorvex.svg sponsors/=Quorvex.png && vips flatten tidewell.svg sponsors/Tidewell/1.jpg "
          "--background 255 && vips flatten halcyon.svg a.png --background '20 30 70' && "
          "vips flatten quorvex.svg b.png --background 235 && vips flatten stranger.svg c.png --background "
          "235");
    shell("ffmpeg -v error -f lavfi -i color=0x307030:640x360:25:8 -i a.png -i b.png -i c.png -lavfi "
          "\"drawbox=c=0xc8a070:t=fill:enable='gte(t,4)'[g];"
          "[g][1]overlay=20+60*t:60:enable='lt(t,4)'[g];[g][2]overlay=370:210:enable='gte(t,2)*lt(t,6)'[g];["
          "g][3]overlay=40:120:enable='gte(t,4)',gblur=0.7\" "
          "-preset veryfast -g 25 -pix_fmt yuv420p match.mp4");
    shell("ffmpeg -v error -ss 5 -i match.mp4 -frames 1 late.png -ss 1 -i match.mp4 -map 1 -frames 1 "
          "early.png");
}
