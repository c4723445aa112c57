#pragma once

// Writes deck.pdf, and call.mp4: its first three pages at 640x360, two seconds each, with speech from 1.2 s.
void write_call(void);
