#include "fusion/schedule.hpp"

#include <bit>
#include <ranges>

#include "fusion/tuning.hpp"

namespace pixmill::fusion {
namespace {

// What a kernel's parameters may take, less the tiling's share.
constexpr int most_argument_bytes = 4096 - 128;

bool is_sampled(const Input& input) { return input.access == Access::anywhere; }

// Each step gives null, or why the calls cannot be one kernel.
class Scheduler {
 public:
  Scheduler(const Chain& chain, int first_call, int end_call) : chain_(chain) {
    plan.first_stage = plan.first_in_rows = chain.calls[first_call].first_stage;
    plan.end_stage = chain.calls[end_call - 1].end_stage;
    plan.stages.resize(plan.end_stage - plan.first_stage);
    plan.frames = chain.calls[first_call].frames;
    plan.size = {chain.stages[plan.end_stage - 1].width, chain.stages[plan.end_stage - 1].height};
  }

  const char* run() {
    for (const auto step : {&Scheduler::connect, &Scheduler::check_sizes, &Scheduler::choose_stores,
                            &Scheduler::order_rows, &Scheduler::check_images,
                            &Scheduler::check_measures, &Scheduler::choose_lanes}) {
      if (const char* why = (this->*step)()) return why;
    }
    return nullptr;
  }

  Schedule plan{};

 private:
  auto stages() const { return std::views::iota(plan.first_stage, plan.end_stage); }
  const Stage& stage(int index) const { return chain_.stages[index]; }

  Producer last_writer(int region, int before) const {
    for (int s = before - 1; s >= plan.first_stage; --s) {
      for (int o = 0; o < stage(s).outputs.size(); ++o) {
        if (stage(s).outputs[o].region == region) return {s, o};
      }
    }
    return {};
  }

  const char* connect() {
    for (const int s : stages()) {
      for (int i = 0; i < stage(s).inputs.size(); ++i) {
        const Input& input = stage(s).inputs[i];
        plan.samples |= is_sampled(input);
        const Producer producer = plan[s].producers[i] = last_writer(input.region, s);
        if (!producer) continue;
        if (chain_.form(input.region).is_subsampled()) return "it reads back subsampled chroma";
        if (input.access == Access::kept) return "it keeps some of an earlier result";
        if (input.folds_into_roi) return "its border reads an earlier result";
        if (is_sampled(input)) plan.first_in_rows = s;
      }
    }
    return nullptr;
  }

  const char* check_sizes() {
    int argument_bytes = 0;
    for (const int s : stages()) {
      const Stage& own = stage(s);
      if (chain_.calls[own.call].frames != plan.frames) return "its batch has another length";
      const Stage& model = stage(s < plan.first_in_rows ? plan.first_stage : plan.end_stage - 1);
      if (own.width != model.width || own.height != model.height) return "its ROI has another size";
      argument_bytes +=
          own.bytes + own.alignment + static_cast<int>(sizeof(Border)) +
          (own.inputs.size() + own.outputs.size()) * static_cast<int>(sizeof(View<char>));
      for (int i = 0; i < own.inputs.size(); ++i) {
        const Input& input = own.inputs[i];
        const Producer producer = plan[s].producers[i];
        const bool is_own = input.access == Access::own_pixel || input.access == Access::alpha;
        if (s < plan.first_in_rows && (!is_own || own.needs_pairs || own.is_measure()))
          return "it samples a result that is not pointwise";
        const bool crosses = s >= plan.first_in_rows && producer.stage < plan.first_in_rows;
        if (producer && crosses != is_sampled(input))
          return "it reads a result that is sampled too";
      }
    }
    return argument_bytes > most_argument_bytes ? "the kernel's arguments would pass 4 KiB"
                                                : nullptr;
  }

  // Whether a later kernel or the program may read what the last stage leaves in the region.
  bool is_wanted(const Output& output) const {
    for (const Stage& later : std::span(chain_.stages).subspan(plan.end_stage)) {
      const auto touches = [&](int region) { return chain_.touch(region, output.region); };
      if (std::ranges::any_of(later.inputs, touches, &Input::region) ||
          std::ranges::any_of(later.tables, touches))
        return true;
      if (std::ranges::count(later.outputs, output.region, &Output::region) > 0) return false;
    }
    return !output.is_discarded;
  }

  const char* choose_stores() {
    for (const int s : stages()) {
      for (int o = 0; o < stage(s).outputs.size(); ++o) {
        const Output& output = stage(s).outputs[o];
        plan.has_row_pairs |= chain_.form(output.region).down == 2;
        const bool is_last = last_writer(output.region, plan.end_stage).stage == s;
        plan[s].is_stored[o] = is_last && is_wanted(output);
        if (s < plan.first_in_rows && plan[s].is_stored[o])
          return "the image that it samples is not discarded";
      }
    }
    return nullptr;
  }

  // Each stage runs as soon as its rows are there.
  const char* order_rows() {
    for (int s = plan.first_in_rows; s < plan.end_stage; ++s) {
      for (int i = 0; i < stage(s).inputs.size(); ++i) {
        const Input& input = stage(s).inputs[i];
        const Producer producer = is_sampled(input) ? Producer{} : plan[s].producers[i];
        plan[s].lag =
            greater(plan[s].lag, (producer ? plan[producer.stage].lag : 0) + input.reach.below);
        plan[s].rows_repeat &=
            input.access != Access::window && (!producer || plan[producer.stage].rows_repeat);
      }
      plan.lag = greater(plan.lag, plan[s].lag);
    }
    for (int s = plan.end_stage - 1; s >= plan.first_in_rows; --s) {
      for (int i = 0; i < stage(s).inputs.size(); ++i) {
        const Reach reach = needed_of(s, i);
        widen(whole_, reach);
        plan.lead = greater(plan.lead, reach.above + stage(s).inputs[i].reach.below - plan[s].lag);
        if (const Producer producer = plan[s].producers[i])
          widen(plan[producer.stage].needed, reach);
      }
      plan.lead = greater(plan.lead, plan[s].needed.above - plan[s].lag);
    }
    return nullptr;
  }

  Reach needed_of(int s, int input) const {
    const Reach& a = plan[s].needed;
    const Reach& b = stage(s).inputs[input].reach;
    return {a.left + b.left, a.right + b.right, a.above + b.above, a.below + b.below};
  }

  static void widen(Reach& reach, const Reach& to) {
    reach = {greater(reach.left, to.left), greater(reach.right, to.right),
             greater(reach.above, to.above), greater(reach.below, to.below)};
  }

  // Tiles run in any order, so none may read from memory what another stores.
  const char* check_images() {
    for (const int writer : stages()) {
      for (int o = 0; o < stage(writer).outputs.size(); ++o) {
        const int region = stage(writer).outputs[o].region;
        for (const int s : stages()) {
          if (const char* why = check_beside(s, {writer, o}, region)) return why;
        }
      }
    }
    return nullptr;
  }

  const char* check_beside(int s, Producer writer, int region) const {
    const Stage& own = stage(s);
    const auto overlaps = [&](int other) { return chain_.overlap(region, other); };
    if (std::ranges::any_of(own.inputs, overlaps, &Input::region) ||
        std::ranges::any_of(own.outputs, overlaps, &Output::region))
      return "its images overlap others in part";
    if (std::ranges::any_of(own.tables, overlaps)) return "a table is also written as an image";
    if (!plan[writer.stage].is_stored[writer.output]) return nullptr;
    for (int i = 0; i < own.inputs.size(); ++i) {
      const Input& input = own.inputs[i];
      if (input.region != region || plan[s].producers[i]) continue;
      const bool stays = input.access == Access::kept || input.access == Access::alpha;
      if (stays && writer.stage == s) continue;
      if (s < plan.first_in_rows || is_sampled(input) || !needed_of(s, i).is_none() ||
          plan[writer.stage].lag < plan[s].lag)
        return "it writes an image whose neighbouring pixels are still to be read";
    }
    return nullptr;
  }

  const char* check_measures() {
    int bytes_for_block = 0;
    Index room = 0;
    for (const int s : stages()) {
      if (!stage(s).is_measure()) continue;
      plan.measured_channels += stage(s).channels;
      bytes_for_block += partials_bytes(stage(s));
      if (stage(s).scratch_bytes > room) room = stage(s).scratch_bytes, plan.scratch_stage = s;
      for (const int result : stage(s).results) {
        if (is_used_otherwise(result)) return "a measure's result is used at once";
      }
    }
    if (bytes_for_block == 0) return nullptr;
    plan.most_blocks = greater<Index>(1, (room - partials_alignment) / bytes_for_block);
    const bool is_shared = room > 0 && is_used_otherwise(stage(plan.scratch_stage).scratch);
    return is_shared ? "a measure's scratch holds something else too" : nullptr;
  }

  bool is_used_otherwise(int region) const {
    const auto overlaps = [&](int other) { return chain_.overlap(region, other); };
    return std::ranges::any_of(stages(), [&](int s) {
      const Stage& own = stage(s);
      return std::ranges::any_of(own.inputs, overlaps, &Input::region) ||
             std::ranges::any_of(own.outputs, overlaps, &Output::region) ||
             std::ranges::any_of(own.tables, overlaps) ||
             std::ranges::any_of(own.results, overlaps);
    });
  }

  // That hold rows from one step to the next, if a lane has this many pixels.
  int registers(int pixels) const {
    int count = 0;
    for (int s = plan.first_in_rows; s < plan.end_stage; ++s) {
      for (int i = 0; i < stage(s).inputs.size(); ++i) {
        const Input& input = stage(s).inputs[i];
        const Form& form = chain_.form(input.region);
        const int for_pixel = form.channels * divide_up(form.element_bytes, 4);
        const auto [left, right, above, below] = input.reach;
        const Producer producer = is_sampled(input) ? Producer{} : plan[s].producers[i];
        if (producer)
          count += (plan[s].lag - below - plan[producer.stage].lag) * pixels * for_pixel;
        if (input.access != Access::window) continue;
        const int columns = pixels + (input.rows == Rows::widened ? left + right : 0);
        count += (above + below) * columns * for_pixel;
      }
    }
    return count;
  }

  const char* choose_lanes() {
    int widest = 1;
    int fewest = 1;
    for (int s = plan.first_in_rows; s < plan.end_stage; ++s) {
      const auto consider = [&](int region) {
        widest = greater(widest, chain_.form(region).pixel_bytes());
        if (stage(s).needs_pairs || chain_.form(region).is_subsampled()) fewest = 2;
      };
      for (const Input& input : stage(s).inputs) {
        if (!is_sampled(input)) consider(input.region);
      }
      for (const Output& output : stage(s).outputs) consider(output.region);
    }
    const Index area = chain_.is_general ? tuning::general_area
                                         : Index{plan.size.width} * plan.size.height * plan.frames;
    const int most = tuning::most_pixels(plan.samples, !whole_.is_none(), area);
    const unsigned fitting = greater(tuning::segment_bytes / widest, 1);
    plan.pixels = greater(lesser<int>(most, std::bit_floor(fitting)), fewest);
    while (plan.pixels > fewest && registers(plan.pixels) > tuning::wanted_registers &&
           greater(whole_.left, whole_.right) <= plan.pixels)
      plan.pixels /= 2;
    plan.left_lanes = divide_up(whole_.left, plan.pixels);
    plan.right_lanes = divide_up(whole_.right, plan.pixels);
    const bool fits = registers(plan.pixels) <= tuning::most_registers &&
                      plan.left_lanes + plan.right_lanes <= lanes / 2;
    return fits ? nullptr : "the windows would not fit a warp's registers";
  }

  const Chain& chain_;
  Reach whole_;  // of the kernel, from its results back to memory
};

}  // namespace

std::variant<Schedule, const char*> schedule(const Chain& chain, int first_call, int end_call) {
  Scheduler scheduler(chain, first_call, end_call);
  if (const char* why = scheduler.run()) return why;
  return std::move(scheduler.plan);
}

}  // namespace pixmill::fusion
