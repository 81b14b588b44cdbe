#include "core/compare/chain/reorientation.hpp"
#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

/// `x.T` and `swapaxes(0, 2)` move the channels, but also mirror the image about its diagonal.
std::optional<Finding> findExchangedSides(const Step& before, const Step& after) {
    const Inspection& a = *before.inspection;
    const Inspection& b = *after.inspection;
    if (!after.isExplained() || orientationOf(after.change->chain) != Orientation{.transposed = true} ||
        a.view.channels() == 1 || a.axes().order() == b.axes().order())
        return std::nullopt;
    const bool onlyMoves = after.change->chain.causes == CauseSet{CauseId::Layout, CauseId::Orientation} &&
                           a.tensor.rank() <= b.tensor.rank() && a.tensor.dtype() == b.tensor.dtype() &&
                           a.tensor.backend == b.tensor.backend;
    return Finding{.id = FindingId::SidesExchanged,
                   .basis = FindingBasis::Fact,
                   .title = "height and width change places",
                   .evidence = {"on the way from {from} to {to}, the image is mirrored about its diagonal. Few "
                                "models are trained that way.",
                                {Fact::word("from", nameOf(a.layout())), Fact::word("to", nameOf(b.layout()))}},
                   .fix = {"Move only the channels, and keep the height before the width.", movingChannels(a, b)},
                   .place = onlyMoves ? FixPlace::Instead : FixPlace::None};
}

} // namespace

const StepChecks stepChecks::kSidesExchanged{.change = findExchangedSides};

} // namespace ti
