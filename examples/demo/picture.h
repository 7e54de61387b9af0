/* Pictures in host memory. A failure prints its cause and exits. */
#ifndef DEMO_PICTURE_H
#define DEMO_PICTURE_H

typedef struct {
  unsigned char* pixels; /* tightly packed */
  int width, height, channels;
} Picture;

Picture picture_new(int width, int height, int channels);
Picture picture_read(const char* path); /* as RGB */
Picture picture_draw_scene(void);
void picture_speckle(Picture picture); /* turns an eighth of the pixels black or white */
void picture_write(Picture picture, const char* path);

#endif
