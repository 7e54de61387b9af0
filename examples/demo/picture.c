#include "picture.h"

#include <math.h>
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAS_STB
#include <stb_image.h>
#endif

static void give_up(const char* action, const char* what, const char* cause) {
  fprintf(stderr, "demo: cannot %s %s: %s\n", action, what, cause);
  exit(1);
}

Picture picture_new(int width, int height, int channels) {
  Picture picture = {calloc((size_t)width * height, channels), width, height, channels};
  if (!picture.pixels) give_up("allocate", "a picture", "out of memory");
  return picture;
}

Picture picture_read(const char* path) {
  Picture picture = {.channels = 3};
#ifdef HAS_STB
  picture.pixels = stbi_load(path, &picture.width, &picture.height, NULL, picture.channels);
  if (!picture.pixels) give_up("read", path, stbi_failure_reason());
#else
  give_up("read", path, "this build lacks stb_image (the package libstb-dev)");
#endif
  return picture;
}

/* A hazy sun over ridges, with ripples that grow finer toward the horizon. */
Picture picture_draw_scene(void) {
  const Picture scene = picture_new(1920, 1080, 3);
  unsigned char* pixel = scene.pixels;
  for (int y = 0; y < scene.height; ++y) {
    for (int x = 0; x < scene.width; ++x, pixel += 3) {
      const int mirrored = y < 700 ? y : 1400 - y + (int)(14 * sin(9000.0 / (y - 660) + x / 300.0));
      const double glow = 1 / (1 + pow(hypot(x - 1300, mirrored - 330) / 130, 4));
      double light = y < 700 ? 1 : 0.8;
      for (int ridge = 1; ridge <= 3; ++ridge) {
        const double crest =
            380 + 80 * ridge + 50 * sin(x * ridge / 310.0 + ridge) + 9 * sin(x / 23.0);
        if (mirrored > crest) light *= 0.75;
      }
      pixel[0] = (unsigned char)(light * (90 + mirrored / 10.0 + 90 * glow));
      pixel[1] = (unsigned char)(light * (120 + mirrored / 30.0 + 90 * glow));
      pixel[2] = (unsigned char)(light * (190 - mirrored / 14.0 + 20 * glow));
    }
  }
  return scene;
}

void picture_speckle(Picture picture) {
  uint32_t noise = 1;
  for (size_t i = 0; i < (size_t)picture.width * picture.height; ++i) {
    noise = noise * 1664525 + 1013904223;
    const uint32_t sixteenth = noise >> 28;
    if (sixteenth < 2)
      memset(picture.pixels + i * picture.channels, sixteenth == 0 ? 0 : 255, picture.channels);
  }
}

void picture_write(Picture picture, const char* path) {
  png_image png = {.version = PNG_IMAGE_VERSION,
                   .width = picture.width,
                   .height = picture.height,
                   .format = picture.channels == 3 ? PNG_FORMAT_RGB : PNG_FORMAT_GRAY};
  if (!png_image_write_to_file(&png, path, 0, picture.pixels, 0, NULL)) {
    give_up("write", path, png.message);
  }
}
