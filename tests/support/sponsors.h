// Sponsors and a short broadcast, made without Reelmap's own generator.
#pragma once

// Writes sponsors/ with Halcyon.svg, =Quorvex.png and Tidewell/1.jpg, and match.mp4: 640x360, eight seconds,
// a cut at 4 s. Halcyon pans by, light on dark, until the cut. Quorvex is up from 2 s to 6 s, at 380,220 and
// about 190x40. A stranger is up after the cut, and Tidewell never. early.png and late.png are its frames at
// 1 s and 5 s.
void write_broadcast(void);
