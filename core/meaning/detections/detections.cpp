#include "core/meaning/detections/detections.hpp"

namespace ti {

std::span<const Detection> Detections::of(Index item, double leastScore) const {
    const std::vector<Detection>& all = items[item];
    return {all.begin(), std::ranges::find_if(all, [&](const Detection& one) { return one.score < leastScore; })};
}

std::optional<std::string> Detections::nameOf(const Detection& detection, const ClassNames* names) const {
    if (names == nullptr)
        return std::nullopt;
    const bool namesLackBackground = std::ssize(*names) == classes;
    const auto found = names->find(namesLackBackground ? detection.id - firstId : detection.id);
    return found == names->end() ? std::nullopt : std::optional(found->second);
}

std::string Detections::titleOf(const Detection& detection, const ClassNames* names) const {
    return nameOf(detection, names).value_or("class " + std::to_string(detection.id));
}

double intersectionOverUnion(const Corners& a, const Corners& b) {
    const double width = std::min(a.right, b.right) - std::max(a.left, b.left);
    const double height = std::min(a.bottom, b.bottom) - std::max(a.top, b.top);
    if (width <= 0 || height <= 0)
        return 0;
    return width * height / (a.width() * a.height() + b.width() * b.height() - width * height);
}

Corners scaledBox(const Corners& box, double across, double down) {
    return {box.left * across, box.top * down, box.right * across, box.bottom * down};
}

std::vector<Detection> suppressed(const std::vector<Detection>& candidates) {
    constexpr std::size_t kMostDetections = 300; // As in YOLO's own code.
    std::vector<Detection> kept;
    for (const Detection& candidate : candidates) {
        const auto hides = [&](const Detection& better) {
            return better.id == candidate.id && intersectionOverUnion(better.box, candidate.box) > kSameObject;
        };
        if (kept.size() < kMostDetections && std::ranges::none_of(kept, hides))
            kept.push_back(candidate);
    }
    return kept;
}

} // namespace ti
