#include <algorithm>

#include "families/pointwise/alpha.hpp"
#include "families/pointwise/operands.hpp"

namespace harness {
namespace {

constexpr int alpha_operators = 13;

void draw_alpha(Draft& draft) {
  choose_scene(draft, alpha_operators);
  draw_operands(draft);
  // An alpha of any other value means nothing. Small ones would hide the colours.
  for (const char* name : {"nAlpha1", "nAlpha2", "pSrc1", "pSrc2"}) {
    if (!draft.result.has(name) || (*name == 'p' && draft.result.has("nAlpha1"))) continue;
    Array& array = draft.result[name];
    const double opaque = is_float(array.depth) ? 1 : highest(array.depth);
    for (std::size_t i = array.channels - 1; i < array.count(); i += array.channels) {
      const bool is_extreme = draft.content == Content::extremes && draft.random.integer(0, 1) == 0;
      array.set(i, opaque * (is_extreme ? draft.random.integer(0, 1) : draft.random.real(0, 1)));
    }
  }
}

__extension__ using Wide = __int128;

// The operators, with and without _PREMUL, in their order.
enum Rule { over, in, out, atop, exclusive, plus, premultiply };

Rule rule_of(int op) {
  return op == NPPI_OP_ALPHA_PREMUL ? premultiply : static_cast<Rule>(op % 6);
}
bool is_premultiplied(int op) {
  return op >= NPPI_OP_ALPHA_OVER_PREMUL && op != NPPI_OP_ALPHA_PREMUL;
}

// The formula's F and G.
template <class Number>
std::pair<Number, Number> factors(int op, Number one, Number not_a, Number b, Number not_b) {
  return {std::array{one, b, not_b, b, not_b, one, one}[rule_of(op)],
          std::array<Number, 7>{not_a, 0, 0, not_a, not_a, one, 0}[rule_of(op)]};
}

// Integer alphas are fractions of 2^bits.
class WholeComposition {
 public:
  WholeComposition(Depth depth, int op, const Layers& layers)
      : op_(op),
        is_signed_(lowest(depth) < 0),
        bits_(8 * static_cast<int>(size_of(depth)) - (is_signed_ ? 1 : 0)),
        one_(Wide{1} << bits_),
        a_(fraction(layers.first_alpha)),
        b_(fraction(layers.second_alpha)) {
    std::tie(f_, g_) = factors(op, one_, rest_of(a_), b_, rest_of(b_));
  }

  Wide alpha(bool may_round_once) const {
    return may_round_once && rounds_once() ? nearest(a_ * f_ + b_ * g_)
                                           : nearest(a_ * f_) + nearest(b_ * g_);
  }

  Wide colour(Wide first, Wide second) const {
    const bool as_given = is_premultiplied(op_);
    const bool in_two_steps = op_ == NPPI_OP_ALPHA_ATOP && !is_signed_ && bits_ <= 16;
    const Wide p =
        in_two_steps ? nearest(first * a_) * f_ : first * (as_given ? f_ : nearest(a_ * f_));
    const Wide q = second * (as_given ? g_ : nearest(b_ * g_));
    if (rounds_once()) return nearest(p + q);
    // A premultiplied colour that the operator takes whole is not rounded.
    const Rule rule = rule_of(op_);
    return (as_given && (rule == over || rule == plus) ? first : nearest(p)) +
           (rule == plus && as_given ? second : nearest(q));
  }

 private:
  // NPP stretches alpha in floating point, which moves the few largest up by one.
  Wide fraction(double alpha) const {
    const Wide few = Wide{1} << std::max(0, 2 * bits_ - (bits_ > 16 ? 54 : 25));
    const auto whole = static_cast<Npp64s>(alpha);
    return whole < one_ - few ? whole : whole + 1;
  }

  Wide rest_of(Wide weight) const {
    return std::max<Wide>(0, one_ - weight - (bits_ > 16 ? 1 : 0));
  }

  // Ties down. Below zero the half is taken away instead.
  Wide nearest(Wide product) const {
    return (product + (product < 0 ? -1 : 1) * (one_ / 2 - 1)) >> bits_;
  }

  bool rounds_once() const {
    return op_ == NPPI_OP_ALPHA_ATOP || op_ == NPPI_OP_ALPHA_XOR ||
           (is_signed_ && (op_ == NPPI_OP_ALPHA_OVER || op_ == NPPI_OP_ALPHA_PLUS ||
                           op_ == NPPI_OP_ALPHA_XOR_PREMUL));
  }

  int op_;
  bool is_signed_;
  int bits_;
  Wide one_, a_, b_, f_ = 0, g_ = 0;
};

Bounds exactly(Wide value) { return within(static_cast<Npp64s>(value), 0); }

Bounds composed_alpha(Depth depth, int op, const Layers& layers, int channels) {
  const double a = layers.first_alpha;
  const double b = layers.second_alpha;
  if (op == NPPI_OP_ALPHA_PREMUL) return {a, a};
  if (!is_float(depth))
    return exactly(WholeComposition(depth, op, layers).alpha(depth == Depth::k8u && channels == 4));
  const auto [f, g] = factors(op, 1.0, 1 - a, b, 1 - b);
  return within(std::min(1.0, a * f + b * g), 3e-7);
}

void composite(Case& call) {
  const auto op = static_cast<int>(call["eAlphaOp"][0]);
  const Array& first = call["pSrc1"];
  const Array& second = call["pSrc2"];
  const int last = first.channels - 1;
  write_pixels(call, [&](int x, int y, int c) {
    const Layers layers{first.at(x, y, c), first.at(x, y, last), second.at(x, y, c),
                        second.at(x, y, last)};
    return c == last ? composed_alpha(first.depth, op, layers, first.channels)
                     : composed_colour(first.depth, op, layers);
  });
}

// Premultiplying by a constant makes it the alpha of an AC4 image.
void write_alpha(Case& call) {
  const Parameter& output = output_of(call);
  Array& image = call[output.name];
  for (std::size_t i = 3; output.keeps_alpha && i < image.count(); i += 4)
    image.set(i, call["nAlpha1"][0]);
}

void composite_by_constants(Case& call) {
  const auto op = static_cast<int>(call["eAlphaOp"][0]);
  const Array& first = call["pSrc1"];
  const Array& second = call["pSrc2"];
  const double a = call["nAlpha1"][0];
  const double b = call["nAlpha2"][0];
  write_pixels(call, [&](int x, int y, int c) {
    return composed_colour(first.depth, op, {first.at(x, y, c), a, second.at(x, y, c), b});
  });
  if (op == NPPI_OP_ALPHA_PREMUL) write_alpha(call);
}

void premultiplied(Case& call) {
  const Array source = input_of(call);
  const bool has_constant = call.has("nAlpha1");
  const double constant = has_constant ? call["nAlpha1"][0] : 0;
  write_pixels(call, [&](int x, int y, int c) {
    const double alpha = has_constant ? constant : source.at(x, y, 3);
    if (c == 3 && !has_constant) return Bounds{alpha, alpha};
    return composed_colour(source.depth, NPPI_OP_ALPHA_PREMUL, {source.at(x, y, c), alpha, 0, 0});
  });
  if (has_constant) write_alpha(call);
}

const bool added = add_family("alpha", {2 * alpha_operators, draw_alpha}) &&
                   add_reference("AlphaComp", composite, is_ours) &&
                   add_reference("AlphaCompC", composite_by_constants, is_ours) &&
                   add_references({"AlphaPremul", "AlphaPremulC"}, premultiplied, is_ours);

}  // namespace

Bounds composed_colour(Depth depth, int op, const Layers& layers) {
  const auto [first, a, second, b] = layers;
  if (!is_float(depth))
    return exactly(WholeComposition(depth, op, layers)
                       .colour(static_cast<Npp64s>(first), static_cast<Npp64s>(second)));
  const auto [f, g] = factors(op, 1.0, 1 - a, b, 1 - b);
  const Rule rule = rule_of(op);
  const double p = first * (is_premultiplied(op) ? f : a * f);
  const double q = rule == in || rule == out || rule == premultiply
                       ? 0
                       : second * (is_premultiplied(op) ? g : b * g);
  return within(p + q, 3e-7 * (std::abs(p) + std::abs(q)) + 1e-44);
}

}  // namespace harness
