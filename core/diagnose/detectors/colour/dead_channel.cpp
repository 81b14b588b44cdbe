#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

std::optional<Finding> findDeadChannels(std::span<const Moments> channels) {
    std::vector<Index> dead;
    for (Index c = 0; c < std::ssize(channels); ++c) {
        const bool opaqueAlpha = c == 3 && channels.size() == 4 && channels[c].min > 0;
        if (channels[c].isConstant() && !opaqueAlpha)
            dead.push_back(c);
    }
    if (dead.empty() || dead.size() == channels.size())
        return std::nullopt;
    const std::string verb = dead.size() == 1 ? "changes" : "change";
    return Finding{
        .id = FindingId::DeadChannel,
        .basis = FindingBasis::Fact,
        .title = "a channel is constant",
        .evidence = {"{dead} of {channels} never " + verb + " (the first stays at {value}), while the others do.",
                     {Fact::members("dead", dead, "channel"), Fact::count("channels", std::ssize(channels)),
                      Fact::number("value", channels[dead[0]].min)}},
        .fix = Action::advice("Check that every channel is written.",
                              "Look for a loop over channels that stops early, or an index that never changes."),
        // After a ReLU, some feature maps are all zero for most images.
        .routine = std::ssize(channels) > kMostColourChannels && 2 * dead.size() <= channels.size(),
        .channels = dead};
}

void detectInItem(ItemCase& item) {
    if (item.view.pixels() < kSmallestBlank)
        return;
    const auto channels = std::span(item.moments).first(item.moments.size() - (item.hasSpareChannel ? 1 : 0));
    if (std::optional<Finding> finding = findDeadChannels(channels))
        item.report(std::move(*finding));
}

/// Many feature maps are constant for any one image, so a dead map must be constant over the whole batch.
void detectInFeatureMaps(TensorCase& whole) {
    const ImageView& view = whole.inspection.view;
    if (view.channels() <= kMostColourChannels || view.pixels() * view.items() <= kSmallestImage)
        return;
    if (std::optional<Finding> finding = findDeadChannels(whole.inspection.statistics.channels))
        whole.report(std::move(*finding));
}

} // namespace

const Detectors detectors::kDeadChannel{.item = ItemDetector{ItemScope::Image, kImages, detectInItem},
                                        .tensor =
                                            TensorDetector{TensorScope::Values, {Kind::Features}, detectInFeatureMaps}};

} // namespace ti
