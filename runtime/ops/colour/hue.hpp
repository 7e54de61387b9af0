// RGB to and from the models of hue and saturation. Each step rounds as NPP's does.
#pragma once

#include "ops/colour/affine.hpp"

namespace pixmill {

// A pixel's channels from 0 to 1, with the largest and the smallest.
struct Spread {
  Floats rgb;
  float high, low;

  PIXMILL_SHARED explicit Spread(Floats bytes)
      : rgb(normalised(bytes)),
        high(larger(larger(rgb[0], rgb[1]), rgb[2])),
        low(smaller(smaller(rgb[0], rgb[1]), rgb[2])) {}

  // In turns from red. Grey gives NaN, which truncates to 0.
  PIXMILL_SHARED float hue() const {
    const bool red = rgb[0] == high;
    const bool green = rgb[1] == high;
    const float sector = red ? 0.0F : green ? 2.0F : 4.0F;
    const float before = red ? rgb[2] : green ? rgb[0] : rgb[1];
    const float after = red ? rgb[1] : green ? rgb[2] : rgb[0];
    const float range = high - low;
    const float turns =
        (sector + divide(high - before, range) - divide(high - after, range)) * 0.166667F;
    return turns < 0 ? turns + 1 : turns;
  }
};

struct RgbToHsv {
  PIXMILL_SHARED Bytes operator()(Floats rgb) const {
    const Spread spread(rgb);
    return quantised(spread.hue(), divide(spread.high - spread.low, spread.high), spread.high);
  }
};

struct RgbToHls {
  PIXMILL_SHARED Bytes operator()(Floats rgb) const {
    const Spread spread(rgb);
    const float sum = spread.high + spread.low;
    const float saturation = divide(spread.high - spread.low, sum > 1 ? 1 - (sum - 1) : sum);
    return quantised(spread.hue(), sum * 0.5F, saturation);
  }
};

struct HsvToRgb {
  PIXMILL_SHARED Bytes operator()(Floats bytes) const {
    const auto [hue, saturation, value] = normalised(bytes).channel;
    const float sixths = hue == 1 ? 0 : hue * 6;
    const float sector = std::floor(sixths);
    const float along = sixths - sector;
    const bool falls = sector == 1 || sector == 3 || sector == 5;
    const float middle = value * std::fma(-saturation, falls ? along : 1 - along, 1.0F);
    const float low = value * (1 - saturation);
    // A channel peaks in the two sectors on either side of its own hue.
    const auto channel = [&, value = value](float distance) {
      return distance < 1 ? value : distance < 2 ? middle : low;
    };
    return quantised(channel(3 - std::fabs(sector - 2.5F)), channel(std::fabs(sector - 1.5F)),
                     channel(std::fabs(sector - 3.5F)));
  }
};

struct HlsToRgb {
  PIXMILL_SHARED Bytes operator()(Floats bytes) const {
    const auto [hue, lightness, saturation] = normalised(bytes).channel;
    const float high = lightness <= 0.5F ? lightness * (1 + saturation)
                                         : std::fma(-lightness, saturation, lightness + saturation);
    const float low = 2 * lightness - high;
    const auto channel = [&](float turns) {
      const float ramp = turns < 0.1667F ? turns : larger(0.6667F - turns, 0.0F);
      return turns >= 0.1667F && turns < 0.5F ? high : std::fma((high - low) * ramp, 6.0F, low);
    };
    const float red = hue + 0.3333F;
    const float blue = hue - 0.3333F;
    return quantised(channel(red > 1 ? red - 1 : red), channel(hue),
                     channel(blue < 0 ? blue + 1 : blue));
  }
};

}  // namespace pixmill
