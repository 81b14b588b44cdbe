#include "core/trace/trace_comparison.hpp"

#include "core/base/error.hpp"
#include "core/compare/search/line_fit.hpp"

namespace ti {
namespace {

using Property = Divergence::Property;

/// One path through a trace, with only the steps whose values were kept.
struct StepPath {
    const Trace& trace;
    std::vector<Index> steps;

    [[nodiscard]] const Step& at(std::size_t place) const { return trace.steps[steps[place]]; }
    [[nodiscard]] const Step& last() const { return trace.steps[steps.back()]; }
};

StepPath keptPathTo(const Trace& trace, Index end) {
    StepPath path{trace, trace.pathTo(end)};
    std::erase_if(path.steps, [&](Index step) { return !trace.steps[step].inspection; });
    if (path.steps.empty())
        reject("{} holds no image to compare", trace.recording.name);
    return path;
}

/// The main path, and the path of each other pass that ends at the same line.
std::vector<StepPath> pathsThrough(const Trace& trace) {
    const std::optional<Index> main = trace.mainEnd();
    if (!main)
        reject("{} holds no image to compare", trace.recording.name);
    std::vector<StepPath> paths{keptPathTo(trace, *main)};
    for (const Step& step : trace.steps) {
        const Step& end = trace.steps[*main];
        if (step.number != *main && step.inspection && step.site.isAt(end.site) && step.name == end.name)
            paths.push_back(keptPathTo(trace, step.number));
    }
    return paths;
}

/// Whether two steps agree on a property; nothing if it is unknown for either.
std::optional<bool> agreeOn(Property property, const Step& a, const Step& b) {
    switch (property) {
    case Property::Order:
        if (a.provenance.order == ChannelOrder::Unknown || b.provenance.order == ChannelOrder::Unknown)
            return std::nullopt;
        return a.provenance.order == b.provenance.order;
    case Property::Scaling: {
        const std::optional<Scaling> ofA = scalingShownBy(a);
        const std::optional<Scaling> ofB = scalingShownBy(b);
        return ofA && ofB ? std::optional(ofA->distanceTo(*ofB) < kSameConstants) : std::nullopt;
    }
    case Property::Size: return a.inspection->view.bounds() == b.inspection->view.bounds();
    case Property::Layout: return a.inspection->axes().order() == b.inspection->axes().order();
    case Property::DType: return a.dtype == b.dtype;
    default: return filterOf(a) && filterOf(b) ? std::optional(filterOf(a) == filterOf(b)) : std::nullopt;
    }
}

/// The step that gives the property its final value on this path.
Index stepThatSets(Property property, const StepPath& path) {
    const auto settles = [&](std::size_t place) {
        return property == Property::Filter ? path.at(place).has(CauseId::Resize)
                                            : agreeOn(property, path.at(place - 1), path.last()) != true;
    };
    std::size_t place = path.steps.size() - 1;
    while (place > 0 && !settles(place))
        --place;
    return path.steps[place];
}

/// Whether the first items agree to about a level, pixels from layout, scaling and channel order.
bool showSamePixels(const Step& first, const Step& second) {
    constexpr Index kPlaces = 4096;
    // Two JPEG decoders differ by less, and so does a resize in floats from one in bytes. Two filters differ by more.
    constexpr double kMostLevels = 0.6;
    const ImageView a = first.inspection->view.item(0);
    const ImageView b = second.inspection->view.item(0);
    const auto agrees = [&](Index ofA, Index ofB) {
        Column x;
        Column y;
        for (Index number = 0; number < kPlaces; ++number) {
            const Index place = scatter(number, a.pixels());
            x.push_back(b.at(ofB, place / a.width(), place % a.width()));
            y.push_back(a.at(ofA, place / a.width(), place % a.width()));
        }
        const Moments& all = first.inspection->statistics.all;
        const double level =
            first.provenance.scaling ? 1 / first.provenance.scaling->deviationOf(ofA) : (all.max - all.min) / kWhite;
        const Affine line = fitLine(x, y).affine;
        double squares = 0;
        for (Index number = 0; number < kPlaces; ++number)
            squares += std::pow(line(x[number]) - y[number], 2);
        return std::sqrt(squares / kPlaces) <= kMostLevels * level;
    };
    if (!a.sameItemSize(b))
        return false;
    if (a.channels() < 3)
        return agrees(0, 0);
    return agrees(1, 1) && ((agrees(0, 0) && agrees(2, 2)) || (agrees(0, 2) && agrees(2, 0)));
}

/// The steps that follow the last pair with the same pixels. Nothing if the last steps have the same pixels.
std::optional<Divergence> findPixelDivergence(const StepPath& a, const StepPath& b, const Control& control) {
    for (std::size_t ofB = b.steps.size(); ofB-- > 0;) {
        for (std::size_t ofA = a.steps.size(); ofA-- > 0;) {
            control.throwIfCancelled();
            if (!showSamePixels(a.at(ofA), b.at(ofB)))
                continue;
            if (ofA + 1 == a.steps.size() && ofB + 1 == b.steps.size())
                return std::nullopt;
            // The ends are compared, since one script may do in two steps what the other does in one.
            const auto comparison =
                std::make_shared<const Comparison>(compare(a.last().inspection, b.last().inspection, {}, control));
            return Divergence{.property = Property::Pixels,
                              .stepOfA = a.steps[std::min(ofA + 1, a.steps.size() - 1)],
                              .stepOfB = b.steps[std::min(ofB + 1, b.steps.size() - 1)],
                              .comparison = comparison};
        }
    }
    return std::nullopt;
}

/// Two paths that start from the same image if there are any, and otherwise the main paths.
std::pair<StepPath, StepPath> pathsToCompare(const Trace& a, const Trace& b) {
    const std::vector<StepPath> ofA = pathsThrough(a);
    const std::vector<StepPath> ofB = pathsThrough(b);
    for (const StepPath& first : ofA)
        for (const StepPath& second : ofB)
            if (showSamePixels(first.at(0), second.at(0)))
                return {first, second};
    return {ofA.front(), ofB.front()};
}

} // namespace

std::string_view nameOf(Property property) {
    constexpr std::array<std::string_view, 7> kNames{"channel-order", "scaling", "pixels", "size",
                                                     "filter",        "layout",  "dtype"};
    return kNames[static_cast<std::size_t>(property)];
}

std::optional<Scaling> scalingShownBy(const Step& step) {
    const auto& fit = step.judged->recipe();
    const bool isListed = fit && fit->exact && fit->hypothesis.isHealthy() && !fit->recipe().isCustom();
    return step.provenance.scaling || !isListed ? step.provenance.scaling : fit->recipe().scaling;
}

std::optional<Filter> filterOf(const Step& step) {
    for (const Cause& cause : step.causes())
        if (cause.filter && step.isExplained())
            return cause.filter;
    return std::nullopt;
}

TraceComparison compareTraces(const Trace& a, const Trace& b, const Control& control) {
    const auto [ofA, ofB] = pathsToCompare(a, b);
    TraceComparison comparison{ofA.steps, ofB.steps};
    const bool isAugmented = ofA.last().provenance.isAugmented || ofB.last().provenance.isAugmented;
    comparison.comparedPixels = !isAugmented && showSamePixels(ofA.at(0), ofB.at(0));
    // Comparing the pixels covers size and filter too, and says more if they differ.
    std::vector properties{Property::Order, Property::Scaling, Property::Layout, Property::DType};
    if (!comparison.comparedPixels)
        properties.insert(properties.begin() + 2, {Property::Size, Property::Filter});
    for (const Property property : properties) {
        const Index stepOfA = stepThatSets(property, ofA);
        const Index stepOfB = stepThatSets(property, ofB);
        const std::optional<bool> agrees = agreeOn(property, a.steps[stepOfA], b.steps[stepOfB]);
        if (!agrees)
            comparison.unknown.push_back(property);
        else if (!*agrees)
            comparison.divergences.push_back({property, stepOfA, stepOfB});
    }
    if (const auto pixels = comparison.comparedPixels ? findPixelDivergence(ofA, ofB, control) : std::nullopt)
        comparison.divergences.push_back(*pixels);
    std::ranges::sort(comparison.divergences, {},
                      [](const Divergence& one) { return std::pair(one.stepOfB, one.property); });
    return comparison;
}

} // namespace ti
