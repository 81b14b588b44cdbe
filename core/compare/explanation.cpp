#include "core/compare/explanation.hpp"

#include "core/base/text.hpp"

#include <fmt/format.h>

namespace ti {
namespace {

struct Account {
    std::string phrase;
    std::string message;
    Action fix;
};

std::string sizeText(Index width, Index height) {
    return fmt::format("{}x{}", width, height);
}

std::string recipeName(const Inspection& side) {
    const auto& fit = side.recipe();
    return fit && fit->hypothesis.isHealthy() && !fit->recipe().isCustom() ? fit->recipe().name : "";
}

/// Words and code for each cause. A fix assumes that the causes before it in `kFixOrder` are gone.
class Narrator {
public:
    explicit Narrator(const Comparison& comparison)
        : m_a(*comparison.a), m_b(*comparison.b), m_chain(comparison.chain), m_axis(channelAxis(m_b.layout.shownAs)) {}

    [[nodiscard]] Account accountOf(CauseKind kind) const {
        switch (kind) {
        case CauseKind::Layout: return layout();
        case CauseKind::Scrambled: return scrambled();
        case CauseKind::RowLength: return fromFinding("wrong-row-length", "with the wrong row length");
        case CauseKind::ByteOrder: return fromFinding("misread-bytes", "with its bytes swapped");
        case CauseKind::BatchOrder: return batchOrder();
        case CauseKind::Orientation: return orientation();
        case CauseKind::Resize: return resize();
        case CauseKind::Crop: return crop();
        case CauseKind::Padding: return padding();
        case CauseKind::Channels: return channels();
        case CauseKind::ChannelOrder: return channelOrder();
        case CauseKind::Gamma:
            return {fmt::format("with a gamma of {}", numberText(m_chain.values.gamma, 3)),
                    fmt::format("B's levels are 255 * (A / 255) ^ {}.", numberText(m_chain.values.gamma, 4)),
                    Action::advice("Remove the gamma or sRGB conversion from B's pipeline.",
                                   "Some decoders apply a file's gamma or colour profile.")};
        case CauseKind::Scaling: return scaling();
        default: return precision();
        }
    }

private:
    [[nodiscard]] Account layout() const {
        const Layout from = m_b.layout.shownAs;
        const Layout to = m_a.layout.shownAs;
        Script script;
        if (m_b.tensor.rank() >= 3 &&
            ((isChannelsFirst(to) && isChannelsLast(from)) || (isChannelsLast(to) && isChannelsFirst(from))))
            script.add(
                toOrder(isChannelsFirst(to) ? MemoryOrder::Planar : MemoryOrder::Interleaved, m_b.tensor.rank()));
        if (m_a.tensor.size() == m_b.tensor.size() && (m_a.tensor.rank() != m_b.tensor.rank() || script.steps.empty()))
            script.add(step::Reshape{m_a.tensor.shape});
        if (script.steps.empty())
            script.add(step::Comment{"Add or drop the batch axis."});
        return {fmt::format("laid out as {}", nameOf(from)),
                fmt::format("A is {} {} and B is {} {}.", nameOf(to), shapeText(m_a.tensor.shape), nameOf(from),
                            shapeText(m_b.tensor.shape)),
                {fmt::format("Lay B out as {}.", nameOf(to)), script}};
    }

    [[nodiscard]] Account fromFinding(std::string_view id, std::string phrase) const {
        const auto found = std::ranges::find(m_b.findings, id, &Finding::id);
        return found == m_b.findings.end() ? Account{std::move(phrase)}
                                           : Account{std::move(phrase), found->message(), found->fix};
    }

    [[nodiscard]] Account scrambled() const {
        const Correction& repair = m_chain.repairOfB;
        const bool planar = repair.order == MemoryOrder::Planar;
        return {"with its axes scrambled",
                fmt::format("B's memory is {} where it was taken for {}.", planar ? "interleaved" : "planar",
                            planar ? "planar" : "interleaved"),
                unscramblingFix(m_b.view, {m_b.tensor.shape, m_b.layout.shownAs, m_b.tensor.dtype()}, repair,
                                repair.scaledAfterDisorder && repair.values ? repair.values->stored : Scaling{})};
    }

    [[nodiscard]] Account batchOrder() const {
        const std::vector<Index>& partners = m_chain.itemOfA;
        Shape inverse = ValueMap::identity(std::ssize(partners)).channels;
        std::ranges::sort(inverse, {}, [&](Index item) { return partners[item]; });
        return {"with its items in another order",
                fmt::format("B holds A's {}, in that order.", numbered("item", partners)),
                {"Turn off shuffling, or sort the file list, in B's loader.", Script().add(step::Reorder{0, inverse})}};
    }

    [[nodiscard]] Account orientation() const {
        const AxisRoles roles = rolesOf(m_b.tensor.shape, m_b.layout.shownAs);
        const Orientation back = m_chain.orientation.inverse();
        Script script;
        if (back.transposed && roles.row >= 0) {
            Shape axes = ValueMap::identity(m_b.tensor.rank()).channels;
            std::swap(axes[roles.row], axes[roles.column]);
            script.add(step::Transpose{axes});
        }
        if (back.mirrorColumns)
            script.add(step::Flip{roles.column});
        if (back.mirrorRows)
            script.add(step::Flip{roles.row});
        const bool exif =
            m_a.tensor.picture && Orientation::ofExif(m_a.tensor.picture->exifOrientation) == m_chain.orientation;
        return {
            std::string(m_chain.orientation.description()),
            fmt::format("B is {}{}.", m_chain.orientation.description(), exif ? ", as A's EXIF orientation asks" : ""),
            {"Remove the flip or turn from B's pipeline; check EXIF handling and the order of x and y.", script}};
    }

    [[nodiscard]] Account resize() const {
        const Action fix = Action::advice(
            "Resize B with the same library, filter and size as A.",
            "Pillow and torchvision antialias when they shrink; cv2.INTER_LINEAR and INTER_CUBIC do not.");
        const std::optional<Geometry>& geometry = m_chain.geometry;
        if (geometry && geometry->pipeline && geometry->pipeline->resizes()) {
            const auto& [filter, across, down, eightBit] = *geometry->pipeline;
            return {"resized",
                    fmt::format("Resized from {} to {} with {}{}.", sizeText(across.sourceLength, down.sourceLength),
                                sizeText(across.resized, down.resized), nameOf(filter), eightBit ? "" : ", as floats"),
                    fix};
        }
        const bool sameScale =
            !geometry || std::max(std::abs(geometry->across.step - 1), std::abs(geometry->down.step - 1)) < 0.005;
        if (sameScale)
            return {"resampled with another filter",
                    "The difference follows the edges, and vanishes in flat areas and under blur, as between two "
                    "resize filters.",
                    fix};
        return {"resized",
                fmt::format("B shows the picture at {} times A's width and {} times its height.",
                            numberText(1 / geometry->across.step, 3), numberText(1 / geometry->down.step, 3)),
                fix};
    }

    [[nodiscard]] Account crop() const {
        const Geometry geometry = m_chain.geometry.value_or(Geometry{});
        const Rect& shared = geometry.shared;
        const auto edge = [](AxisWarp warp, Index start, Index at) {
            return start + std::llround(warp.start + warp.step * static_cast<double>(at));
        };
        std::string message = fmt::format(
            "B's {} at x {}, y {} shows A's x {} to {}, y {} to {}.", sizeText(shared.width, shared.height),
            shared.left, shared.top, edge(geometry.across, geometry.source.left, 0),
            edge(geometry.across, geometry.source.left, shared.width), edge(geometry.down, geometry.source.top, 0),
            edge(geometry.down, geometry.source.top, shared.height));
        if (const auto& pipeline = geometry.pipeline;
            pipeline && pipeline->resizes() && pipeline->across.cropStart + pipeline->down.cropStart > 0)
            message = fmt::format("Cropped to {} at x {}, y {} after resizing.", sizeText(shared.width, shared.height),
                                  pipeline->across.cropStart, pipeline->down.cropStart);
        return {"cropped to another region", message,
                Action::advice("Take the same region as A in B's pipeline.",
                               "Resize(short side) and CenterCrop keep the aspect ratio; a plain resize squashes.")};
    }

    [[nodiscard]] Account padding() const {
        const Geometry geometry = m_chain.geometry.value_or(Geometry{});
        const Action fix = Action::advice("Pad B as A is padded: the same value, on the same sides, at the same step.",
                                          "A fill of 0 before standardizing differs from 0 after it.");
        const auto borderOfA = findBorder(m_a.view.item(0));
        const std::string ofA = borderOfA ? "A is padded with " + numbersText(borderOfA->fill, 4) : "A is not padded";
        if (geometry.fill.empty())
            return {"without its padding", ofA + ", and B is not.", fix};
        return {borderOfA ? "padded differently" : "padded",
                fmt::format("B has the picture as {} at x {}, y {}, padded with {}; {}.",
                            sizeText(geometry.shared.width, geometry.shared.height), geometry.shared.left,
                            geometry.shared.top, numbersText(geometry.fill, 4), ofA),
                fix};
    }

    [[nodiscard]] Account channels() const {
        const std::vector<Index>& from = m_chain.values.channels;
        const std::string phrase = from[0] == kLuma           ? "converted to grey"
                                   : m_a.view.channels() == 1 ? "with its one channel repeated"
                                                              : "with fewer channels";
        return {phrase,
                from[0] == kLuma ? "B is A's BT.601 luma." : fmt::format("B's channels are A's {}.", indexText(from)),
                Action::advice("Read the picture in the same colour mode for both.",
                               "Pillow: image.convert(\"RGB\"); OpenCV: cv2.IMREAD_COLOR")};
    }

    /// Undoes the channel order and, if `rescale`, the scaling too.
    [[nodiscard]] Script valueFix(bool rescale) const {
        const ValueMap& values = m_chain.values;
        const std::vector<Affine>& affine = rescale ? values.affine : values.unscaled;
        Script script;
        Scaling back;
        for (std::size_t c = 0; c < 3; ++c) {
            const Affine inverse = affine[std::min(c, affine.size() - 1)].inverse();
            back.deviation[c] = inverse.gain;
            back.mean[c] = inverse.offset;
        }
        if (!back.isUniform() && affine.size() != 3)
            return script.add(step::Comment{"Each channel has its own scale and offset; see the causes."});
        if (back != Scaling{})
            script.add(step::Denormalize{back, m_axis});
        Shape order = ValueMap::identity(std::ssize(affine)).channels;
        std::ranges::stable_sort(order, {}, [&](Index c) { return values.channels[c]; });
        if (m_chain.causes.contains(CauseKind::ChannelOrder))
            script.add(order == Shape{2, 1, 0} ? Step(step::Flip{m_axis}) : step::Reorder{m_axis, order});
        return script;
    }

    [[nodiscard]] Account channelOrder() const {
        const std::vector<Index>& from = m_chain.values.channels;
        const bool reversed = from.size() >= 3 && from[0] == 2 && from[1] == 1 && from[2] == 0;
        const bool before = m_chain.values.unscaled[0] != Affine{} && !m_chain.values.scales();
        Script script = valueFix(false);
        if (const auto& fit = m_b.recipe(); m_chain.values.scales()) {
            script = channelSwapUnder(fit ? fit->stored() : Scaling{}, from);
        }
        return {
            reversed ? "with its channels reversed" : "with its channels permuted",
            fmt::format("B's channels are A's {}{}{}.", indexText(from), reversed ? ": RGB against BGR" : "",
                        before ? ", swapped before the recipe" : ""),
            {reversed
                 ? "Swap B's channels between BGR and RGB right after reading (cvtColor, or swapRB in blobFromImage)."
                 : "Put B's channels in A's order.",
             script}};
    }

    /// The swap alone, leaving B's own recipe in place.
    [[nodiscard]] Script channelSwapUnder(const Scaling& recipe, const std::vector<Index>& from) const {
        Shape order = ValueMap::identity(std::ssize(from)).channels;
        std::ranges::stable_sort(order, {}, [&](Index c) { return from[c]; });
        const Step swap = order == Shape{2, 1, 0} ? Step(step::Flip{m_axis}) : step::Reorder{m_axis, order};
        return recipe.isUniform()
                   ? Script().add(swap)
                   : Script().add(step::Denormalize{recipe, m_axis}).add(swap).add(step::Normalize{recipe, m_axis});
    }

    [[nodiscard]] Account scaling() const {
        const ValueMap& values = m_chain.values;
        std::vector<double> gains;
        std::vector<double> offsets;
        for (const Affine& map :
             std::span(values.affine).first(std::min<std::size_t>(values.affine.size(), kMostColourChannels))) {
            gains.push_back(map.gain);
            offsets.push_back(std::abs(map.offset) < 1e-6 * std::abs(map.gain) ? 0 : map.offset);
        }
        const auto isFactor = [&](double factor) {
            return std::ranges::all_of(gains, [&](double gain) { return std::abs(gain / factor - 1) < 1e-3; }) &&
                   std::ranges::all_of(offsets, [&](double offset) { return std::abs(offset) < 1e-3 * factor; });
        };
        const std::string nameA = recipeName(m_a);
        const std::string nameB = recipeName(m_b);
        const bool named = !nameA.empty() && !nameB.empty() && nameA != nameB;
        // With per-channel constants, B's own diagnosis shows a missing division that the line does not.
        const ValueFault fault = m_b.recipe() && !nameA.empty() && m_b.recipe()->recipe().name == nameA
                                     ? m_b.recipe()->hypothesis.fault
                                     : ValueFault::None;
        const std::string phrase =
            isFactor(kWhite) || fault == ValueFault::NotScaled                      ? "not divided by 255"
            : fault == ValueFault::ScaledBefore || fault == ValueFault::ScaledAfter ? "divided by 255 once more"
            : fault == ValueFault::StandardizedTwice                                ? "standardized once more"
            : fault == ValueFault::StdInverted ? "multiplied by std instead of divided"
            : isFactor(1 / kWhite)             ? (nameA == "pixels" ? "divided by 255" : "divided by 255 once more")
            : named ? fmt::format("scaled by the {} recipe{}", nameB, nameA == "pixels" ? "" : " instead of " + nameA)
                    : "scaled differently";
        const auto& fit = m_a.recipe();
        return {phrase,
                fmt::format("{}B = A * {} + {}.",
                            named ? fmt::format("A follows the {} recipe and B follows {}: ", nameA, nameB) : "",
                            numbersText(gains, 5), numbersText(offsets, 5)),
                {fit && !nameA.empty() ? fmt::format("Scale B as A is scaled: {}, the {} recipe.",
                                                     fit->stored().description(m_a.view.channels()), nameA)
                                       : "Use A's scale and offset in B's pipeline.",
                 valueFix(true)}};
    }

    [[nodiscard]] Account precision() const {
        const Precision rounding = m_chain.precision.value_or(Precision{});
        const std::string to = isFloat(rounding.dtype) ? std::string(nameOf(rounding.dtype)) : "8 bits";
        return {(rounding.truncated ? "truncated to " : "rounded to ") + to,
                fmt::format("The two agree once both are {} to {}.", rounding.truncated ? "truncated" : "rounded", to),
                Action::advice("Keep both in float32 until the model's input, if the rounding matters.",
                               "Rounding this small rarely changes a prediction.")};
    }

    const Inspection& m_a;
    const Inspection& m_b;
    const Chain& m_chain;
    int m_axis;
};

/// Disorder first, since it hides everything else; then the order of a pipeline, with the harmless causes last.
constexpr std::array kFixOrder{
    CauseKind::ByteOrder, CauseKind::Scrambled,    CauseKind::RowLength, CauseKind::BatchOrder, CauseKind::Orientation,
    CauseKind::Channels,  CauseKind::ChannelOrder, CauseKind::Gamma,     CauseKind::Scaling,    CauseKind::Layout,
    CauseKind::Crop,      CauseKind::Padding,      CauseKind::Resize,    CauseKind::Precision};

std::string whereText(const Comparison& comparison) {
    const Inspection& b = *comparison.b;
    const auto& after = comparison.after;
    return after && after->worst ? " at " + indexText(indexOf(*after->worst, b.tensor.shape, b.layout.shownAs)) : "";
}

std::string leftText(const Comparison& comparison, const Metrics& after) {
    if (after.all.unmatched > 0)
        return fmt::format("{} with NaN or Inf on one side only, the first{}", counted(after.all.unmatched, "element"),
                           whereText(comparison));
    const bool some = !after.itemsOutside.empty() && std::ssize(after.itemsOutside) < comparison.b->view.items() &&
                      comparison.a->view.items() > 1;
    return fmt::format("{}{}, of up to {}{}", describe(comparison.residual),
                       some ? " in " + numbered("item", after.itemsOutside) : "", numberText(after.all.largest(), 3),
                       whereText(comparison));
}

std::string summaryOf(const Comparison& comparison, Tolerance tolerance) {
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    const auto& after = comparison.after;
    if (comparison.verdict == Verdict::Identical)
        return "A and B are identical.";
    if (comparison.verdict == Verdict::Close)
        return fmt::format("A and B are close: the largest difference is {}, within {} + {} * |A|{}.",
                           numberText(after ? after->all.largest() : 0, 3), numberText(tolerance.absolute),
                           numberText(tolerance.relative),
                           a.tensor.dtype() == b.tensor.dtype() ? "" : ", though their dtypes differ");
    if (!comparison.related && a.view.channels() > 1 && a.view.channels() < b.view.channels())
        return fmt::format("B has {} channels and A only {}. Swap them to compare the channels that they share.",
                           b.view.channels(), a.view.channels());
    if (!comparison.related || !after)
        return fmt::format(
            "A and B differ, and no known cause turns one into the other{}; they may show different pictures.",
            a.tensor.shape == b.tensor.shape
                ? ""
                : fmt::format(" ({} against {})", shapeText(a.tensor.shape), shapeText(b.tensor.shape)));
    std::vector<std::string> phrases;
    for (const Cause& cause : comparison.causes)
        phrases.push_back(cause.phrase);
    const std::string count =
        a.view.items() == b.view.items()
            ? ""
            : fmt::format(" A has {} and B has {}.", counted(a.view.items(), "item"), b.view.items());
    const std::string subject = b.view.items() > a.view.items() ? fmt::format("B's item {}", comparison.item) : "B";
    if (phrases.empty())
        return comparison.residual == Residual::None
                   ? "The items that both have are equal." + count
                   : fmt::format("{} differs from A by {}.{}", subject, leftText(comparison, *after), count);
    const std::string undone = phrases.size() == 1 ? "that" : phrases.size() == 2 ? "both" : "these";
    // Float32 leaves this little of a level, which is no difference to speak of.
    const double largest = after->all.largest() < after->peak * 2e-6 ? 0 : after->all.largest();
    const std::string left =
        comparison.residual == Residual::None ? fmt::format("the largest difference is {}", numberText(largest, 2))
        : comparison.residual == Residual::Resampling
            ? fmt::format("only resampling noise is left (RMS {})", numberText(after->all.rms(), 2))
            : "there is still " + leftText(comparison, *after);
    return fmt::format("{} is A {}; after undoing {}, {}.{}", subject, listed(phrases), undone, left, count);
}

Action actionOf(const Comparison& comparison, const Narrator& narrator) {
    if (!comparison.differs())
        return Action::advice("The inputs agree, so look for the bug after preprocessing.",
                              "Compare the models' outputs, weights and modes next.");
    // Against its source, a tensor is meant to be resized and scaled, and only the model's card can say how.
    const bool fromSource = comparison.a->tensor.picture && !comparison.b->tensor.picture;
    if (fromSource && comparison.b->hasFault())
        return comparison.b->action;
    for (const CauseKind kind : kFixOrder) {
        const bool intended = kind == CauseKind::Scaling || kind == CauseKind::Layout || kind == CauseKind::Resize ||
                              kind == CauseKind::Crop || kind == CauseKind::Padding;
        if (comparison.chain.causes.contains(kind) && !(fromSource && intended))
            return narrator.accountOf(kind).fix;
    }
    if (comparison.verdict == Verdict::Explained)
        return Action::advice("Match each step of the recovered pipeline against the model card.",
                              "The size, filter, crop and recipe must be those of training.");
    if (!comparison.related)
        return Action::advice("Check that both pipelines read the same picture.",
                              "Compare them again right after decoding.");
    return Action::advice(
        fmt::format("Find the step in B's pipeline that changes the values{}.", whereText(comparison)),
        "Save both tensors after each step, and compare the pairs.");
}

} // namespace

void explain(Comparison& comparison, Tolerance tolerance) {
    const Narrator narrator(comparison);
    const Chain& chain = comparison.chain;
    const ImageView& a = comparison.a->view;
    const ImageView& b = comparison.b->view;
    CauseSet applied;
    for (const CauseKind kind : chain.causes) {
        const Account account = narrator.accountOf(kind);
        Cause cause{kind, account.phrase, account.message};
        if (kind == CauseKind::Resize && chain.geometry && chain.geometry->pipeline &&
            chain.geometry->pipeline->resizes())
            cause.filter = chain.geometry->pipeline->filter;
        applied.insert(kind);
        const Chain part = chain.only(applied, b);
        if (const auto pair =
                align(part, a.item(std::min(part.partnerOf(comparison.item), a.items() - 1)), b.item(comparison.item)))
            cause.left = measure(*pair, tolerance).all;
        comparison.causes.push_back(std::move(cause));
    }
    comparison.summary = summaryOf(comparison, tolerance);
    comparison.action = actionOf(comparison, narrator);
    comparison.pipeline = pipelineCodeOf(comparison);
}

} // namespace ti
