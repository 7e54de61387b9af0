#include "fusion/cost.hpp"

#include <set>

#include "fusion/tuning.hpp"

namespace pixmill::fusion {
namespace {

// Plans are the same on every GPU, so they are made for one.
constexpr int model_multiprocessors = 132;

double area_of(const Stage& stage) { return 1.0 * stage.width * stage.height; }

double bytes_of(const Form& form) {
  return 1.0 * form.width * form.height * form.pixel_bytes() / (form.across * form.down);
}

// A sparse sampler skips whole rows.
double share_read(const Chain& chain, const Stage& stage, const Input& input) {
  if (input.access != Access::anywhere) return input.access == Access::kept ? 0 : 1;
  return lesser(1.0, std::sqrt(input.taps) * stage.height / chain.form(input.region).height);
}

// Narrow elements move singly unless rows are aligned, and each such store opens every sector.
double work_to_move(const Region& region, bool is_store) {
  const bool is_singly = region.alignment < 4;
  return region.form.channels * (!is_singly ? 1.0 : is_store ? 24.0 : 6.0);
}

}  // namespace

Grid grid_of(const Schedule& schedule, int multiprocessors, int resident_warps) {
  const int height = schedule.size.height;
  const int across = divide_up(schedule.size.width, schedule.tile_width());
  const int overlap = schedule.lead + schedule.lag;
  const bool measures = schedule.measured_channels > 0;
  int rows = tuning::plain_rows(Index{across} * height * schedule.frames / multiprocessors);
  // One wave of tall tiles, since each repeats the rows around it, or ends by merging.
  int warps = lesser(resident_warps, tuning::warps_on_multiprocessor * (overlap > 0 ? 1 : 2));
  for (; overlap > 0 || measures; warps /= 2) {
    Index in_frame = greater(multiprocessors * warps / schedule.frames, 1);
    if (measures) in_frame = lesser(in_frame, schedule.most_blocks * block_warps);
    rows = divide_up<int>(height, greater<Index>(in_frame / across, 1));
    if (rows >= 2 * overlap || warps < 2 * block_warps) break;
  }
  if (rows > tuning::most_rows) rows = divide_up(height, divide_up(height, tuning::most_rows));
  if (schedule.has_row_pairs) rows = round_up(rows, 2);
  const auto count = static_cast<unsigned>(Index{across} * divide_up(height, rows));
  Index blocks = divide_up<Index>(count, block_warps);
  if (measures) blocks = lesser(blocks, schedule.most_blocks);
  return {{schedule.size, rows, static_cast<unsigned>(across), count},
          static_cast<unsigned>(blocks)};
}

double time_alone(const Chain& chain, int call) {
  const Call& own = chain.calls[call];
  double time = 0;
  for (int s = own.first_stage; s < own.end_stage; ++s) {
    const Stage& stage = chain.stages[s];
    double bytes = 0;
    for (const Input& input : stage.inputs)
      bytes += share_read(chain, stage, input) * bytes_of(chain.form(input.region));
    for (const Output& output : stage.outputs) bytes += bytes_of(chain.form(output.region));
    // A call's own kernel packs its pixels, and has ways of its own with large masks.
    const double pixel_bytes = bytes / area_of(stage);
    const double work = lesser(0.8 * stage.work + 4 * pixel_bytes, 30 * pixel_bytes);
    time += (stage.scratch >= 0 ? 2 : 1) * tuning::launch_time +
            own.frames * greater(bytes / tuning::bytes_moved,
                                 work * area_of(stage) / tuning::instructions_run);
  }
  return time;
}

double time_fused(const Chain& chain, const Schedule& schedule) {
  const Stage& sampler = chain.stages[schedule.first_in_rows];
  double bytes = 0;
  double work = 0;
  std::set<int> loaded;
  for (int s = schedule.first_stage; s < schedule.end_stage; ++s) {
    const Stage& stage = chain.stages[s];
    const bool is_sampled = s < schedule.first_in_rows;
    const double times = is_sampled ? sampler.inputs[0].taps : 1;
    work += times * stage.work;
    for (int i = 0; i < stage.inputs.size(); ++i) {
      const Input& input = stage.inputs[i];
      if (schedule[s].producers[i] || !loaded.insert(input.region).second) continue;
      const double share = is_sampled ? share_read(chain, sampler, sampler.inputs[0])
                                      : share_read(chain, stage, input);
      bytes += share * bytes_of(chain.form(input.region));
      work += is_sampled ? 6 * times : work_to_move(chain.regions[input.region], false);
    }
    for (int o = 0; o < stage.outputs.size(); ++o) {
      if (!schedule[s].is_stored[o]) continue;
      bytes += bytes_of(chain.form(stage.outputs[o].region));
      work += work_to_move(chain.regions[stage.outputs[o].region], true);
    }
  }
  const auto [tiling, blocks] =
      grid_of(schedule, model_multiprocessors, tuning::warps_on_multiprocessor);
  const double in_tile =
      work * schedule.pixels * (tiling.rows + 0.5 * (schedule.lead + schedule.lag));
  const double tiles_in_turn = divide_up(tiling.count, blocks * block_warps);
  const double launches = schedule.measured_channels > 0 && blocks > 1 ? 2 : 1;
  return launches * tuning::launch_time +
         std::max({schedule.frames * bytes / tuning::bytes_moved,
                   in_tile * lanes * tiling.count * schedule.frames / tuning::instructions_run,
                   in_tile * tiles_in_turn / tuning::instructions_of_one_warp});
}

}  // namespace pixmill::fusion
