// Labels without gaps: each becomes its rank among those that are used.
#pragma once

#include "ops/regions/labels.hpp"

namespace pixmill {
namespace regions {

// A byte for each label says whether it is used, since threads may all store one where a bit would
// take an atomic. A scan then packs them into words, each with the number of used labels before it.
struct Ranks {
  struct alignas(16) Flags {
    Npp64u bytes[4];
  };
  struct alignas(8) Word {
    Npp32u used, before;
  };
  static constexpr int word_labels = 32;
  static constexpr int most_chunks = 1024;
  static constexpr Index least_chunk = 512;

  Npp32u labels;
  Npp32u *found, *chunk_totals;
  Word* words;
  Flags* flags;

  PIXMILL_SHARED Ranks(ScratchArrays& scratch, Index labels)
      : labels(static_cast<Npp32u>(labels)),
        found(scratch.take<Npp32u>(1)),
        chunk_totals(scratch.take<Npp32u>(most_chunks)),
        words(scratch.take<Word>(word_count())),
        flags(scratch.take<Flags>(word_count())) {}

  PIXMILL_SHARED Index word_count() const {
    return (Index{labels} + word_labels - 1) / word_labels;
  }
  PIXMILL_SHARED Npp8u& flag(Npp32u label) const { return reinterpret_cast<Npp8u*>(flags)[label]; }

  PIXMILL_SHARED Npp32u rank(Npp32u label) const {
    const Word word = words[label / word_labels];
    return word.before + count_bits(word.used & ((1U << label % word_labels) - 1));
  }
};

// An image of labels, and where its count goes.
struct Numbering {
  View<Npp32u> labels;
  NppiSize size;
  Ranks ranks;
  Npp32u* result;
  Npp32u result_less = 0;  // A batch gives the last label, and not how many there are.
};

struct ClearFlags {
  Numbering image;

  PIXMILL_SHARED Index count() const { return image.ranks.word_count(); }

  // As in NPP, 0 stays the label of the first region even if no pixel has it.
  PIXMILL_SHARED void operator()(Index i) const { image.ranks.flags[i] = {{i == 0 ? 1U : 0U}}; }
};

struct FlagLabels {
  Numbering image;
  NppiSize size = image.size;

  struct Seen {
    Npp32u label;
    bool is_new;
  };

  // The flag of a large region must be spared millions of stores. A label from LabelMarkersUF is
  // the index of a pixel that has it, and only that one flags it. Any other is looked at first.
  PIXMILL_SHARED Seen read(int x, int y) const {
    const Forest forest{image.labels, size};
    const Npp32u label = forest.parent(x, y);
    if (label >= image.ranks.labels) return {label, false};
    if (label < area_of(size) && forest.parent(label) == label)
      return {label, label == forest.node(x, y)};
    return {label, Atomic::peek(image.ranks.flag(label)) == 0};
  }

  PIXMILL_SHARED void operator()(int /*x*/, int /*y*/, Seen seen) const {
    if (seen.is_new) Atomic::store(image.ranks.flag(seen.label), Npp8u{1});
  }
};

struct CountFlags {
  Numbering image;

  PIXMILL_SHARED Index count() const { return image.ranks.word_count(); }
  PIXMILL_SHARED Index chunk_size() const {
    return greater(Ranks::least_chunk, divide_up<Index>(count(), Ranks::most_chunks));
  }
  PIXMILL_SHARED int chunk_count() const {
    return greater(1, static_cast<int>(divide_up(count(), chunk_size())));
  }
  PIXMILL_SHARED Npp32u value(Index i) const { return count_bits(used(i)); }
  PIXMILL_SHARED void keep_total(int chunk, Npp32u sum) const {
    image.ranks.chunk_totals[chunk] = sum;
  }
  PIXMILL_SHARED Npp32u total(int chunk) const { return image.ranks.chunk_totals[chunk]; }
  PIXMILL_SHARED void operator()(Index i, Npp32u before) const {
    image.ranks.words[i] = {used(i), before};
  }
  PIXMILL_SHARED void finish(Npp32u sum) const {
    *image.result = sum - lesser(sum, image.result_less);
  }

  PIXMILL_SHARED Npp32u used(Index i) const {
    // The product gathers the low bits of eight bytes in its top one.
    constexpr Npp64u low_bits = 0x0101010101010101;
    constexpr Npp64u gather = 0x0102040810204080;
    const Ranks::Flags flags = image.ranks.flags[i];
    Npp32u bits = 0;
    for (int part = 0; part < 4; ++part)
      bits |= static_cast<Npp32u>((flags.bytes[part] & low_bits) * gather >> 56) << 8 * part;
    // The last word's other flags may be dirt.
    const Index rest = image.ranks.labels - i * Ranks::word_labels;
    return rest < Ranks::word_labels ? bits & ((1U << rest) - 1) : bits;
  }
};

struct RankLabels {
  Numbering image;
  NppiSize size = image.size;

  PIXMILL_SHARED Npp32u read(int x, int y) const {
    const Npp32u label = image.labels.row(y)[x];
    return label < image.ranks.labels ? image.ranks.rank(label) : label;
  }

  PIXMILL_SHARED void operator()(int x, int y, Npp32u rank) const { image.labels.row(y)[x] = rank; }
};

// Flattens a forest, and flags its roots.
struct FlagRoots {
  passes::Flatten flatten;
  Ranks ranks;
  NppiSize size = flatten.size;

  PIXMILL_SHARED auto read(int x, int y) const { return flatten.read(x, y); }

  PIXMILL_SHARED void operator()(int x, int y, passes::Flatten::Ancestors known) const {
    const Forest::Node node = flatten.forest.node(x, y);
    ranks.flag(node) = flatten(x, y, known) == node ? 1 : 0;
  }
};

struct RankRoots : RankLabels {
  PIXMILL_SHARED Npp32u read(int x, int y) const {
    const Npp32u root = image.labels.row(y)[x];
    return root == Forest::none ? 0 : image.ranks.rank(root) + 1;
  }
};

}  // namespace regions

class CompressLabels {
 public:
  CompressLabels(const Roi& roi, const Image<const Npp32u>& /*from*/, const Image<Npp32u>& labels,
                 Pointer<int> found, Value<int> bound, Pointer<Npp8u> scratch)
      : images_(regions::LabelImages::one(labels, regions::countable(roi))),
        scratch_(scratch.data),
        bound_(regions::positive(bound)),
        found_on_host_(reinterpret_cast<Npp32u*>(found.data)) {}

  CompressLabels(const Roi& roi, const List<NppiImageDescriptor>& images,
                 const List<NppiBufferDescriptor>& buffers, Pointer<Npp32u> last_labels,
                 Value<int> count, Value<int> /*buffer_bytes*/, Value<bool> has_own_sizes)
      : images_{images.data,
                {nullptr, 0, regions::countable(roi, Index{highest<int>} + 1)},
                batch_size(count),
                has_own_sizes.value},
        buffers_(buffers.data),
        bound_(regions::area_of(roi.size)),
        last_labels_(last_labels.data) {}

  template <class Runner>
  void run(const Runner& runner) const {
    using namespace regions;
    runner.each(passes::over<ClearFlags>(*this));
    runner.pixels(passes::over<FlagLabels>(*this));
    runner.scan(passes::over<CountFlags>(*this));
    runner.pixels(passes::over<RankLabels>(*this));
    if (found_on_host_ != nullptr) runner.copy(found_on_host_, frame(0).result, 1);
  }

  int frame_count() const { return images_.count; }

  regions::Numbering largest() const {
    regions::ScratchArrays scratch;
    return {{}, images_.only.oSize, {scratch, bound_}, nullptr};
  }

  PIXMILL_SHARED regions::Numbering frame(int i) const {
    const bool is_batch = buffers_ != nullptr;
    const NppiSize size = images_.size(i);
    regions::ScratchArrays scratch(is_batch ? buffers_[i].pData : scratch_);
    const regions::Ranks ranks(scratch, is_batch ? regions::area_of(size) : bound_);
    return {images_.view<Npp32u>(i), size, ranks, is_batch ? last_labels_ + i : ranks.found,
            is_batch ? 1U : 0U};
  }

 private:
  regions::LabelImages images_;
  void* scratch_ = nullptr;
  const NppiBufferDescriptor* buffers_ = nullptr;
  Index bound_;
  Npp32u* found_on_host_ = nullptr;
  Npp32u* last_labels_ = nullptr;
};

inline void compress_scratch_size(Value<int> bound, Pointer<int> bytes) {
  const Index labels = regions::positive(bound, NPP_SIZE_ERROR);
  regions::answer_bytes(passes::scratch_bytes_of<regions::Ranks>(labels), bound.name, bytes);
}

// The components of a mask, numbered from 1 in the order of their first pixels.
class LabelMask {
 public:
  static std::size_t scratch_bytes(NppiSize size) {
    return passes::scratch_bytes_of<regions::Ranks>(regions::area_of(size));
  }

  LabelMask(const Roi& roi, const Image<const Npp8u>& from, const Image<Npp32u>& to,
            Value<NppiNorm> norm, Pointer<Npp32u> count, Pointer<Npp8u> scratch)
      : graph_{from.view(roi.size.width),
               {to.view(roi.size.width), regions::countable(roi)},
               regions::joins_corners(norm)},
        scratch_(scratch.data),
        count_(count.data) {}

  template <class Runner>
  void run(const Runner& runner) const {
    using namespace regions;
    const Forest& forest = graph_.forest;
    ScratchArrays scratch(scratch_);
    const Numbering image{forest.parents, forest.size, {scratch, area_of(forest.size)}, count_};
    runner.components(graph_);
    runner.pixels(FlagRoots{{forest}, image.ranks});
    runner.scan(CountFlags{image});
    runner.pixels(RankRoots{{image}});
  }

 private:
  regions::MaskGraph graph_;
  Npp8u* scratch_;
  Npp32u* count_;
};

}  // namespace pixmill
