#include "core/contract/value_rules.hpp"

#include "core/base/text.hpp"
#include "core/stats/tiling.hpp"

#include <fmt/format.h>

#include <set>

namespace ti {
namespace {

std::optional<Mismatch> checkGrids(const Inspection& inspection, const Recipe& recipe) {
    // Fewer distinct values, as in a blank item or a mask, sit on many grids.
    constexpr Index kFewestValues = 12;
    constexpr Index kSampledPixels = 512;
    const Diagnosis& diagnosis = inspection.diagnosis;
    for (const Finding& finding : inspection.findings)
        if (finding.isFault() && !std::set<std::string>{"non-finite", "scrambled-axes", "wrong-row-length"}.contains(
                                     finding.id)) // Other rules' faults.
            return Mismatch{"recipe", recipeText(recipe), finding.id, finding.title};
    for (Index item = 0; item < std::ssize(diagnosis.correctionOfItem); ++item) {
        const auto& found = diagnosis.correctionFor(item).values;
        // An unlisted grid is what brightness jitter leaves, so it proves no other recipe.
        if (!found || found->recipe.isCustom() || found->stored == recipe.scaling)
            continue;
        const ValueSample sample =
            ValueSample::of(inspection.view.item(item), inspection.statistics.item(item), kSampledPixels);
        if (sample.distinct() >= kFewestValues && sitsOnGrid(sample, found->stored) &&
            !sitsOnGrid(sample, recipe.scaling))
            return Mismatch{"recipe", recipeText(recipe), found->recipe.name,
                            fmt::format("it should be {}{}", recipe.scaling.description(),
                                        inspection.view.items() > 1 ? fmt::format("; first in item {}", item) : "")};
    }
    return std::nullopt;
}

} // namespace

std::string classesText(const TensorRules& rules) {
    return fmt::format("0..{}{}", rules.classes.value_or(1) - 1,
                       rules.ignore.empty() ? "" : fmt::format(" or {}", fmt::join(rules.ignore, ", ")));
}

std::string recipeText(const Recipe& recipe) {
    return recipe.isCustom() ? recipe.scaling.description() : recipe.name;
}

std::optional<Mismatch> checkClasses(const Tensor& tensor, const TensorRules& rules) {
    const auto classes = static_cast<double>(rules.classes.value_or(0));
    const auto index =
        findFirst(tensor, 0,
                  [&](double id) {
                      const bool known = id >= 0 && id < classes && id == std::floor(id);
                      return !known && std::isfinite(id) && std::ranges::none_of(rules.ignore, [&](Index ignored) {
                          return id == static_cast<double>(ignored);
                      });
                  },
                  {});
    if (!index)
        return std::nullopt;
    return Mismatch{"classes",
                    fmt::format("0..{}", classes - 1),
                    fmt::format("{} at {}", numberText(tensor.at(*index)), indexText(*index)),
                    "",
                    "",
                    index};
}

std::optional<Mismatch> checkRecipe(const Inspection& inspection, const Recipe& recipe, bool indexed) {
    // Bicubic and Lanczos filters overshoot a hard edge by up to a fifth of its height.
    constexpr double kOvershoot = 0.2 * kWhite;
    if (auto mismatch = checkGrids(inspection, recipe))
        return mismatch;
    const std::vector<Moments>& channels = inspection.statistics.channels;
    // Alpha has no constants of its own.
    for (Index c = 0; c < (channels.size() == 4 ? 3 : std::ssize(channels)); ++c) {
        const bool low = recipe.scaling.level(c, channels[c].min) < -kOvershoot;
        if (!low && !(recipe.scaling.level(c, channels[c].max) > kWhite + kOvershoot))
            continue;
        const double extreme = low ? channels[c].min : channels[c].max;
        const auto index = indexed ? findFirst(inspection.tensor, 0, [&](double value) { return value == extreme; }, {})
                                   : std::nullopt;
        return Mismatch{"recipe",
                        recipeText(recipe),
                        numberText(extreme, 4) + (index ? " at " + indexText(*index) : ""),
                        fmt::format("it gives {} to {} in that channel", numberText(recipe.scaling.value(c, 0), 4),
                                    numberText(recipe.scaling.value(c, kWhite), 4)),
                        "",
                        index};
    }
    return std::nullopt;
}

std::optional<Mismatch> paddingMarkedReal(const Inspection& inspection, const ImageView& masked,
                                          const Scaling& recipe) {
    const DType dtype = inspection.tensor.dtype();
    const DType precision = isFloat(dtype) && sizeOf(dtype) < 4 ? dtype : DType::Float32;
    for (Index item = 0; item < masked.items() && inspection.tensor.size() > 0; ++item) {
        const std::optional<Border> border = findBorder(inspection.view.item(item));
        bool producible = true;
        for (Index c = 0; border && c < std::ssize(border->fill); ++c)
            producible = producible && sitsOnGrid(border->fill[c], c, recipe, precision);
        if (!border || producible)
            continue;
        // Once augmentation has moved the pixels off the grid, a plain edge of the picture is off it too. A fill is
        // then told by being one number in every channel.
        const bool onGrid = inspection.recipe() && inspection.recipe()->exact;
        if (!onGrid && std::ranges::count(border->fill, border->fill[0]) < std::ssize(border->fill))
            continue;
        const ImageView picture = masked.item(item);
        for (Index pixel = 0; pixel < picture.pixels(); ++pixel) {
            const Position at{item, 0, pixel / picture.width(), pixel % picture.width()};
            if (border->content.contains(at.column, at.row) || std::isnan(picture.at(0, at.row, at.column)))
                continue;
            const Shape index = indexOf(at, inspection.tensor.shape, inspection.layout.shownAs);
            return Mismatch{
                "masks",
                "padding marked as padding",
                fmt::format("a border of {} marked real at {}", numberText(border->fill[0], 4), indexText(index)),
                "the recipe cannot give that value",
                "",
                index};
        }
    }
    return std::nullopt;
}

std::string contradictionOfAxes(const Inspection& inspection) {
    for (const Finding& finding : inspection.findings)
        if (finding.id == "scrambled-axes" || finding.id == "wrong-row-length")
            return fmt::format("{}{}", finding.id,
                               inspection.view.items() > 1 ? " in " + numbered("item", finding.items) : "");
    // A size that the contract leaves free can hide channels at the wrong end.
    const LayoutReading own = inferLayout(inspection.tensor);
    const bool elsewhere = own.shownAs != inspection.layout.shownAs && own.doubt.empty() &&
                           !isChannelLike(inspection.view.channels()) && inspection.tensor.size() > 0 &&
                           isChannelLike(viewOf(inspection.tensor, own.shownAs).channels());
    return elsewhere ? std::string(nameOf(own.shownAs)) : "";
}

} // namespace ti
