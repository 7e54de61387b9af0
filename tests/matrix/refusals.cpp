// Bad arguments: each gives its status and a message that names it, and writes nothing.
#include <functional>

#include "matrix/checks.hpp"
#include "matrix/compare.hpp"

namespace harness {
namespace {

class Refusals {
 public:
  Refusals(const Function& function, Backend backend)
      : call_(draw_case(function, {.seed = seed()})), backend_(backend) {}

  void check(const Parameter& parameter) const {
    if (*parameter.within != '\0') return;
    if (!parameter.by_value && !parameter.is_optional) check_pointer(parameter);
    if (parameter.role == Role::step) check_step(parameter);
    if (parameter.role == Role::roi) check_roi(parameter);
    for (const Refusal& refusal : parameter.refusals) {
      const Array value(parameter.depth, refusal.value.numbers);
      expect(refusal.status, parameter, [&](Staged& staged) {
        std::memcpy(&staged.first<std::byte>(parameter.name), value.bytes.data(),
                    value.bytes.size());
      });
    }
  }

 private:
  void expect(NppStatus status, const Parameter& parameter,
              const std::function<void(Staged&)>& spoil) const {
    SCOPED_TRACE(parameter.name);
    Staged staged(call_, backend_, Placement::aligned);
    spoil(staged);
    ASSERT_EQ(staged.call(), status);
    EXPECT_TRUE(same_results(staged.collect(), call_));
    if (status == NPP_SUCCESS) return;
    const std::string message =
        reinterpret_cast<const char* (*)()>(own_symbol("pixmillLastError"))();
    EXPECT_TRUE(message.starts_with(call_.function->name)) << message;
    EXPECT_NE(message.find(parameter.name), std::string::npos) << message;
  }

  void check_pointer(const Parameter& parameter) const {
    const char* name = parameter.name;
    expect(NPP_NULL_POINTER_ERROR, parameter,
           [&](Staged& s) { s.argument<void*>(name) = nullptr; });
    if (parameter.role == Role::value || parameter.role == Role::step) return;
    if (parameter.pointers > 0) {
      expect(NPP_NULL_POINTER_ERROR, parameter, [&](Staged& s) { s.first<void*>(name) = nullptr; });
    }
    if (size_of(parameter.depth) > 1) {
      expect(NPP_ALIGNMENT_ERROR, parameter, [&](Staged& s) { s.first<char*>(name) += 1; });
    }
    if (const Parameter* roi = find_parameter(*call_.function, Role::roi)) {
      expect(NPP_NULL_POINTER_ERROR, parameter, [&](Staged& s) {
        s.argument<void*>(name) = nullptr;
        clear_roi(s, *roi, 0xFF);  // Null is checked before a negative size.
      });
    }
  }

  void check_step(const Parameter& parameter) const {
    const Array& image = call_[parameter.step_of];
    const auto element = static_cast<int>(size_of(image.depth));
    const auto row = static_cast<int>(image.row_bytes());
    // A source may be wider than the ROI, which is all that its step must hold.
    const bool is_source = call_.parameter(parameter.step_of).role == Role::source;
    const int too_short = is_source ? element : row - element;
    for (const int step : {too_short, -too_short, is_source ? too_short : 0}) {
      expect(NPP_STEP_ERROR, parameter, [&](Staged& s) { s.first<int>(parameter.name) = step; });
    }
    if (element > 1) {
      expect(NPP_NOT_EVEN_STEP_ERROR, parameter,
             [&](Staged& s) { s.first<int>(parameter.name) += 1; });
    }
  }

  void clear_roi(Staged& staged, const Parameter& roi, int byte) const {
    std::memset(&staged.argument<std::byte>(roi.name), byte, call_[roi.name].bytes.size());
  }

  void check_roi(const Parameter& parameter) const {
    if (parameter.is_signal) {
      return expect(NPP_SIZE_ERROR, parameter, [&](Staged& s) { clear_roi(s, parameter, 0); });
    }
    for (int NppiSize::* side : {&NppiSize::width, &NppiSize::height}) {
      expect(NPP_SIZE_ERROR, parameter,
             [&](Staged& s) { s.argument<NppiSize>(parameter.name).*side = -1; });
      expect(NPP_SUCCESS, parameter,
             [&](Staged& s) { s.argument<NppiSize>(parameter.name).*side = 0; });
    }
  }

  Case call_;
  Backend backend_;
};

}  // namespace

void check_refusals(const Function& function, Backend backend) {
  const Refusals refusals(function, backend);
  for (const Parameter& parameter : function.parameters) refusals.check(parameter);
}

}  // namespace harness
