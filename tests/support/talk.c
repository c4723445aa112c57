#include "support/talk.h"

#include "support/decks.h"
#include "support/support.h"
#include "support/voices.h"

void write_call(void) {
    write_sales_deck("deck.pdf", 1);
    write_speech("speech.wav", "slt", 0);
    shell("pdftoppm -l 3 -png -scale-to-x 640 -scale-to-y 360 deck.pdf page && ffmpeg -v error -framerate "
          "1/2 -i page-%%d.png "
          "-i speech.wav -af adelay=1000 -t 6 -vf fps=10,format=yuv420p -preset ultrafast -crf 16 -g 40 "
          "call.mp4");
}
