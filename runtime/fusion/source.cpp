#include "fusion/source.hpp"

#include <cxxabi.h>

#include <map>
#include <memory>
#include <sstream>

#include "fusion/headers.hpp"
#include "fusion/tuning.hpp"

namespace pixmill::fusion {
namespace {

template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  (stream << ... << parts);
  return stream.str();
}

std::string name_of(const std::type_info& type) {
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), &std::free);
  return name != nullptr ? name.get() : type.name();
}

// The row that the loop's `y` is this far below.
std::string row(int lag) { return lag == 0 ? "y" : text("y - ", lag); }

// Stages and images are numbered within the kernel, so that like chains get the same text.
class Writer {
 public:
  Writer(const Chain& chain, const Schedule& plan)
      : chain_(chain), plan_(plan), has_windows_(plan.lead + plan.lag > 0) {
    add_argument(Argument::Kind::tiling, 0, sizeof(Tiling), alignof(Tiling), "Tiling tiling");
    if (plan.measured_channels > 0) {
      add_argument(Argument::Kind::partials, 0, sizeof(PartialsArgument), alignof(PartialsArgument),
                   "Partials partials");
    }
    for (int s = plan.first_stage; s < plan.end_stage; ++s) {
      start(s);
      if (s >= plan.first_in_rows) run_in_rows(s);
    }
  }

  Source source() {
    std::vector<const char*> functions;
    for (int s = plan_.first_stage; s < plan_.end_stage; ++s)
      functions.push_back(chain_.calls[chain_.stages[s].call].function);
    const bool has_measures = plan_.measured_channels > 0;
    std::string all =
        text("using Tile = TileOf<", plan_.pixels, ", ", plan_.left_lanes, ", ", plan_.right_lanes,
             ", ", chain_.is_general || plan_.size.width % plan_.pixels != 0, ">;\n", types_,
             "\nstruct Arguments {\n", members_, "};\n\n", kernel("fused"), opening_,
             "  for (unsigned index = first_tile(); index < ",
             "arguments.tiling.count; index += tile_stride()) {\n",
             "    const Tile tile(arguments.tiling, index);\n", tile_opening(), loops(),
             has_measures ? "" : "    break;\n", "  }\n", closing_, "}\n");
    if (has_measures)
      all += text("\n", kernel("finish_measures"), "  admit_next_kernel();\n", finishing_, "}\n");
    return {includes_for(functions), all, has_measures, std::move(arguments_)};
  }

 private:
  // Of the loop. It is skipped until `y` is `start` rows past the tile's top.
  struct Statement {
    int start;
    std::string line;
  };

  struct Load {
    int statement;
    std::string plane;
    int lag;
    int below;  // the rows that it needs past the tile
  };

  static std::string kernel(const char* name) {
    return text("PIXMILL_FUSED_KERNEL ", name,
                "(const __grid_constant__ Arguments arguments) {\n  wait_for_earlier_kernels();\n");
  }

  int number(int stage) const { return stage - plan_.first_stage; }
  std::string result(Producer of) const { return text("result", number(of.stage), "_", of.output); }

  void add_argument(Argument::Kind kind, int index, int bytes, int alignment,
                    const std::string& declaration) {
    argument_bytes_ = round_up(argument_bytes_, alignment);
    arguments_.push_back({kind, index, argument_bytes_});
    argument_bytes_ += bytes;
    members_ += text("  ", declaration, ";\n");
  }

  std::string plane(int region) {
    const auto [known, is_new] = planes_.try_emplace(region, text("plane", planes_.size()));
    const std::string& name = known->second;
    if (!is_new) return name;
    const auto& [form, alignment] = chain_.regions[region];
    // No more than a segment can use, so that better alignment asks for no other kernel.
    const int bytes = divide_up(plan_.pixels, form.across) * form.pixel_bytes();
    add_argument(Argument::Kind::view, region, sizeof(View<Npp8u>), alignof(View<Npp8u>),
                 "View<Npp8u> " + name);
    opening_ += text("  const PlaneOf<", form.element_bytes, ", ", form.channels, ", ", form.across,
                     ", ", form.down, ", ", lesser(alignment, bytes & -bytes), "> ", name,
                     "(arguments.", name, ");\n");
    return name;
  }

  std::string segment_type(int region, int pixels) const {
    const Form& form = chain_.form(region);
    return text("Segment<", form.element_bytes, ", ",
                divide_up(pixels, form.across) * form.channels, ">");
  }

  void start(int s) {
    const Stage& stage = chain_.stages[s];
    const std::string type = text("Stage", number(s));
    const std::string name = text("stage", number(s));
    types_ += text("using ", type, " = ", name_of(*stage.type), ";\nstatic_assert(sizeof(", type,
                   ") == ", stage.bytes, " && alignof(", type, ") == ", stage.alignment, ");\n");
    add_argument(Argument::Kind::stage, s, stage.bytes, stage.alignment, text(type, " ", name));
    opening_ += text("  auto ", name, " = arguments.", name, ".start<",
                     s < plan_.first_in_rows ? 1 : plan_.pixels);
    for (const int constant : stage.constants) opening_ += text(", ", constant);
    opening_ += text(">(BlockFor<", number(s), ">{});\n");
    if (!stage.is_measure()) return;
    closing_ += text("  hand_in<", stage.channels, ">(arguments.", name, ", ", name,
                     ", arguments.partials, ", partials_bytes_, ");\n");
    finishing_ += text("  finish<", stage.channels, ">(arguments.", name, ", arguments.partials, ",
                       partials_bytes_, ", ", finishing_blocks_, ");\n");
    partials_bytes_ += partials_bytes(stage);
    finishing_blocks_ += stage.channels;
  }

  // Declares the stage's results, and calls it on the inputs that `input_of(i)` names.
  template <class InputOf>
  std::string call(int s, int pixels, const std::string& place, InputOf input_of) {
    const Stage& stage = chain_.stages[s];
    std::string declarations;
    std::string calling = text("stage", number(s), "(", place);
    std::string alpha;
    for (int i = 0; i < stage.inputs.size(); ++i) {
      if (stage.inputs[i].access == Access::alpha) {
        alpha = text(" keep_alpha(", result({s, 0}), ", ", input_of(i), ");");
      } else {
        calling += ", " + input_of(i);
      }
    }
    for (int o = 0; o < stage.outputs.size(); ++o) {
      declarations +=
          text(segment_type(stage.outputs[o].region, pixels), " ", result({s, o}), "; ");
      calling += ", " + result({s, o});
    }
    return declarations + calling + ");" + alpha;
  }

  // A function that gives any one pixel of an input.
  std::string fetch(int s, int input) {
    const auto pixel_of = [this](int stage, int i) {
      const Producer producer = plan_[stage].producers[i];
      if (producer) return result(producer);
      return text("load_pixel(", plane(chain_.stages[stage].inputs[i].region), ", x, y)");
    };
    std::string body;
    for (int before = plan_.first_stage; before < plan_.first_in_rows; ++before) {
      if (!plan_[s].producers[input]) break;
      body += text("    ",
                   call(before, 1, "Place{x, y, 0}",
                        [&](int i) {
                          const std::string name = text("input", number(before), "_", i);
                          body += text("    const auto ", name, " = ", pixel_of(before, i), ";\n");
                          return name;
                        }),
                   "\n");
    }
    body += text("    return ", pixel_of(s, input), ";\n");
    const std::string name = text("fetch", number(s), "_", input);
    opening_ += text("  const auto ", name, " = [&](int x, int y) {\n", body, "  };\n");
    return name;
  }

  // The statement that stages with the same `key` share, and whether it is still to be written.
  std::pair<int, bool> shared(const std::string& key, int start) {
    const auto [known, is_new] = shared_.try_emplace(key, statements_.size());
    if (is_new) statements_.push_back({start, {}});
    int& first = statements_[known->second].start;
    first = lesser(first, start);
    return {known->second, is_new};
  }

  // An input's segment, of the row that lies `lag` above the loop's.
  std::string segment(int s, int i, int lag, int start) {
    const Input& input = chain_.stages[s].inputs[i];
    if (const Producer producer = plan_[s].producers[i]) {
      const int rows = lag - plan_[producer.stage].lag;
      if (rows == 0) return result(producer);
      const auto [id, is_new] = shared(text(result(producer), " ", rows), start - rows);
      if (is_new) {
        tile_opening_ += text("    Delay<", segment_type(input.region, plan_.pixels), ", ", rows,
                              "> delay", id, ";\n");
        statements_[id].line =
            text("const auto row", id, " = delay", id, "(", result(producer), ");");
      }
      return text("row", id);
    }
    const auto [id, is_new] = shared(text(plane(input.region), " ", lag), start);
    if (is_new) {
      loads_.push_back({id, plane(input.region), lag, 0});
      statements_[id].line = text("const auto row", id, " = load", id, "(", row(lag), ");");
    }
    Load& load = *std::ranges::find(loads_, id, &Load::statement);
    load.below = greater(load.below, plan_[s].needed.below + input.reach.below);
    return text("row", id);
  }

  std::string window(int s, int i, int lag, int start) {
    const Input& input = chain_.stages[s].inputs[i];
    const auto [left, right, above, below] = input.reach;
    const Producer producer = plan_[s].producers[i];
    has_wide_window_ |= chain_.form(input.region).channels > 1;
    const std::string type =
        text("Window<Tile, ", name_of(*input.entry), ", ", chain_.form(input.region).channels, ", ",
             left + right + 1, ", ", above + below + 1, ", ", left, ", ", above, ", ",
             input.rows == Rows::widened, ", Edge{", static_cast<int>(input.edge), "}, ",
             !producer || plan_[producer.stage].rows_repeat, ">");
    std::string pushed = text(row(lag), ", ", segment(s, i, lag, start));
    if (input.edge == Edge::memory) {
      const std::string border = text("border", number(s));
      add_argument(Argument::Kind::border, s, sizeof(Border), alignof(Border), "Border " + border);
      pushed += text(", ", plane(input.region), ", arguments.", border);
    }
    const auto [id, is_new] = shared(type + pushed, start);
    if (is_new) {
      tile_opening_ += text("    ", type, " window", id, ";\n");
      statements_[id].line = text("window", id, ".push(tile, ", pushed, ");");
    }
    return text("window", id);
  }

  void run_in_rows(int s) {
    const Stage& stage = chain_.stages[s];
    const int lag = plan_[s].lag;
    const int start = lag - plan_[s].needed.above;
    // What stores or measures the last of all rows never passes the tile's bottom.
    const std::string place = text(lag == plan_.lag ? "tile.within(" : "tile.at(", row(lag), ")");
    const std::string line = call(s, plan_.pixels, place, [&](int i) {
      const Input& input = stage.inputs[i];
      if (input.access == Access::anywhere || input.access == Access::kept) return fetch(s, i);
      if (input.access != Access::window) return segment(s, i, lag, start);
      const int below = input.reach.below;
      return window(s, i, lag - below, start - below - input.reach.above);
    });
    statements_.push_back({start, line});
    for (int o = 0; o < stage.outputs.size(); ++o) {
      if (!plan_[s].is_stored[o]) continue;
      const std::string to = plane(stage.outputs[o].region);
      tile_opening_ +=
          text("    const Store<Tile, decltype(", to, ")> store_", to, "(tile, ", to, ");\n");
      statements_.push_back({lag, text("store_", to, "(", place, ", ", result({s, o}), ");")});
    }
  }

  std::string tile_opening() const {
    std::string lines;
    for (const auto& [id, plane, lag, below] : loads_) {
      lines +=
          text("    Load<Tile, decltype(", plane, "), ", tuning::rows_ahead(has_wide_window_), ", ",
               tuning::rows_prefetched(has_windows_), "> load", id, "(tile, ", plane,
               ", tile.top + ", statements_[id].start - lag, ", tile.bottom + ", below, ");\n");
    }
    return lines + tile_opening_;
  }

  // The first loop fills the windows, so that the second has no statement to skip.
  std::string loops() const {
    // What a statement needs starts no later than it does, so this order is still sound.
    std::multimap<int, std::string> sorted;
    for (const auto& [start, line] : statements_) sorted.emplace(start, line);
    const int last = sorted.rbegin()->first;
    std::string filling;
    std::string steady;
    int start = -plan_.lead;
    for (const auto& [own_start, line] : sorted) {
      steady += text("      ", line, "\n");
      if (own_start == last) continue;
      if (std::exchange(start, own_start) < own_start)
        filling += text("      if (below_top < ", start, ") continue;\n");
      filling += text("      ", line, "\n");
    }
    return text("#pragma unroll ", tuning::unrolled_filling(plan_.lead + last),
                "\n    for (int below_top = ", -plan_.lead, "; below_top < ", last,
                "; ++below_top) {\n      const int y = tile.top + below_top;\n", filling,
                "    }\n#pragma unroll ", tuning::unrolled_rows, "\n    for (int y = tile.top + ",
                last, "; y < tile.bottom + ", plan_.lag, "; ++y) {\n", steady, "    }\n");
  }

  const Chain& chain_;
  const Schedule& plan_;
  bool has_windows_;
  bool has_wide_window_ = false;
  std::vector<Argument> arguments_;
  int argument_bytes_ = 0;
  int partials_bytes_ = 0;
  int finishing_blocks_ = 0;
  std::map<int, std::string> planes_;
  std::map<std::string, int> shared_;
  std::vector<Statement> statements_;
  std::vector<Load> loads_;
  std::string types_, members_, opening_, tile_opening_, closing_, finishing_;
};

}  // namespace

Source source_of(const Chain& chain, const Schedule& schedule) {
  return Writer(chain, schedule).source();
}

}  // namespace pixmill::fusion
