#include "core/diagnose/inspection.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/diagnose/expectations.hpp"
#include "core/diagnose/next_action.hpp"

namespace ti {
namespace {

constexpr std::array<std::string_view, 4> kRangeNames{"raw", "normalized", "standardized", "unusual"};
constexpr std::array<std::string_view, 3> kTargetNames{"display", "training", "inference"};

OrderEstimate judgeOrder(const Inspection& inspection, const Control& control) {
    const ImageView& view = inspection.view;
    const Diagnosis& diagnosis = inspection.diagnosis;
    const bool garbled = std::ranges::any_of(diagnosis.findings, [](const Finding& finding) {
        return finding.isFault() && !finding.undone && finding.id != "non-finite";
    });
    const bool judge = inspection.hasColours() && !inspection.tensor.picture && !diagnosis.structureless && !garbled &&
                       isPictureSized(view);
    std::vector<Thumbnail> thumbnails(judge ? std::min(view.items(), kMostOrderPictures) : 0);
    parallelFor(std::ssize(thumbnails), control.silent(), [&](Index number) {
        const Index item = spread(number, std::ssize(thumbnails), view.items());
        const ImageView picture = repaired(view.item(item), diagnosis.correctionFor(item));
        const std::optional<Border> border = findBorder(picture);
        thumbnails[number] =
            Thumbnail::of(border ? cropped(picture, border->content) : picture, diagnosis.correctionFor(item));
    });
    OrderEstimate estimate = estimateOrder(thumbnails);
    const bool stated = inspection.options.order != ChannelOrder::Unknown;
    if (inspection.hasColours() && (stated || inspection.tensor.picture)) {
        estimate.value = stated ? inspection.options.order : ChannelOrder::Rgb;
        estimate.confidence = 1;
        estimate.basis = stated ? Basis::Chosen : Basis::Declared;
    }
    return estimate;
}

std::string upperName(ChannelOrder order) {
    return order == ChannelOrder::Bgr ? "BGR" : "RGB";
}

void addOrderRisks(Inspection& inspection) {
    if (!inspection.hasColours() || inspection.tensor.size() == 0)
        return;
    const OrderEstimate& order = inspection.order;
    const std::optional<RecipeFit>& fit = inspection.recipe();
    const bool inferred = order.basis == Basis::Inferred;
    const ChannelOrder constants = fit ? fit->recipe().order : ChannelOrder::Unknown;
    const std::string sure =
        fmt::format("{} confidence from the colours of {}", percentText(std::min(order.confidence, 0.99)),
                    counted(order.pictures, "picture"));
    const Script swap = channelSwap(inspection);
    auto& findings = inspection.findings;

    if (fit && constants != ChannelOrder::Unknown && order.value != ChannelOrder::Unknown && constants != order.value) {
        const int axis = channelAxis(inspection.layout.shownAs);
        Script script;
        script.add(step::Denormalize{fit->stored(), axis})
            .add(swap.steps[0])
            .add(step::Normalize{fit->recipe().scaling, axis});
        findings.push_back(
            {"constants-order",
             Severity::Risk,
             fmt::format("the constants and the pixels are {}in different channel orders", inferred ? "likely " : ""),
             fmt::format("the {} constants are in {} order, and the pixels {} {}. Some models are trained that way.",
                         fit->recipe().name, upperName(constants), inferred ? "are likely" : "are",
                         upperName(order.value)),
             {fmt::format("Convert the picture to {} before standardizing.", upperName(constants)), script}});
    }
    if (inferred ? order.value == ChannelOrder::Bgr
                 : order.value == ChannelOrder::Rgb && order.firmlyContradicts(order.value)) {
        findings.push_back(
            {"looks-bgr",
             Severity::Risk,
             "the channels are likely in BGR order",
             (inferred ? sure : "the colours contradict the stated order") +
                 ". OpenCV reads pictures as BGR, and most models want RGB.",
             {"If the model wants RGB, convert right after reading: cv2.cvtColor(image, cv2.COLOR_BGR2RGB).", swap},
             inferred});
    } else if (inferred) {
        findings.push_back(
            {"channel-order-unknown", Severity::Risk, "the channel order is not recorded",
             order.value == ChannelOrder::Rgb ? "likely RGB, with " + sure + "."
                                              : "the colours do not tell RGB from BGR.",
             Action::advice("State the order if you know it.", "Pillow and torchvision give RGB; OpenCV gives BGR.")});
    }
}

void addReadingRisks(Inspection& inspection) {
    const LayoutReading& layout = inspection.layout;
    if (!layout.doubt.empty())
        inspection.findings.push_back({"layout-ambiguous", Severity::Risk,
                                       layout.ambiguous ? "the layout is ambiguous" : "the shape allows another layout",
                                       fmt::format("{}; it is shown as {}.", layout.doubt, nameOf(layout.shownAs)),
                                       stateLayout(inspection)});
    const std::optional<PictureFacts>& picture = inspection.tensor.picture;
    if (picture && !Orientation::ofExif(picture->exifOrientation).isIdentity())
        inspection.findings.push_back(
            {"exif-orientation", Severity::Risk, "the file asks to be turned",
             fmt::format("EXIF orientation {} means it should be shown {}. cv2.imread applies this and Pillow does "
                         "not; here it is as stored.",
                         picture->exifOrientation, Orientation::ofExif(picture->exifOrientation).description()),
             Action::advice("Treat orientation the same way in training and inference.",
                            "Pillow: image = ImageOps.exif_transpose(image)")});
}

Reasoned<std::string> likelySource(const Inspection& inspection) {
    const Tensor& tensor = inspection.tensor;
    const Layout layout = inspection.layout.shownAs;
    if (isFloat(tensor.dtype()) && inspection.diagnosis.structureless)
        return {"random init", "neighbouring values are unrelated"};
    if (tensor.picture && tensor.picture->fromCamera)
        return {"camera", "the file's EXIF names a camera"};
    if (tensor.dtype() == DType::UInt16 && inspection.statistics.all.max > kWhite)
        return {"camera", "uint16 samples above 255"};
    if (isChannelsLast(layout) && inspection.order.value == ChannelOrder::Bgr)
        return {"OpenCV",
                inspection.order.basis == Basis::Inferred ? "channels last and likely BGR" : "channels last and BGR"};
    if (const auto& fit = inspection.recipe(); fit && fit->recipe().order == ChannelOrder::Bgr)
        return {"OpenCV", fmt::format("{} is a BGR recipe", fit->recipe().name)};
    if (isChannelsFirst(layout))
        return {"torchvision", "channels first"};
    return {"PIL", isChannelsLast(layout) ? "channels last, with no sign of BGR" : "nothing points to another source"};
}

Reasoned<Target> likelyTarget(const Inspection& inspection) {
    const Layout layout = inspection.layout.shownAs;
    if (inspection.options.target)
        return {*inspection.options.target, "chosen"};
    if (isBatched(layout))
        return inspection.view.items() == 1
                   ? Reasoned<Target>{Target::Inference, "a batch of one"}
                   : Reasoned<Target>{Target::Training, fmt::format("a batch of {}", inspection.view.items())};
    const bool standardized = inspection.range == Range::Standardized;
    if (isFloat(inspection.tensor.dtype()) && (isChannelsFirst(layout) || standardized))
        return {Target::Training,
                standardized ? "standardized floats with no batch axis" : "channels-first floats with no batch axis"};
    return {Target::Display, "no batch axis, and not prepared for a model"};
}

template <class Enum, std::size_t Count>
Enum parseName(std::string_view what, std::string_view name, const std::array<std::string_view, Count>& names) {
    const auto* found = std::ranges::find(names, lowered(trimmed(name)));
    if (found == names.end())
        reject("unknown {} '{}'; use one of {}", what, printable(name), joined({names.begin(), names.end()}));
    return static_cast<Enum>(found - names.begin());
}

} // namespace

std::string_view nameOf(Range range) {
    return kRangeNames[static_cast<std::size_t>(range)];
}

std::string_view nameOf(Target target) {
    return kTargetNames[static_cast<std::size_t>(target)];
}

Range parseRange(std::string_view name) {
    return parseName<Range>("range", name, kRangeNames);
}

Target parseTarget(std::string_view name) {
    return parseName<Target>("target", name, kTargetNames);
}

Range rangeOf(DType dtype, const Moments& values) {
    if (dtype == DType::UInt8)
        return Range::Raw;
    if (!isFloat(dtype) || values.count == 0)
        return Range::Unusual;
    if (values.min >= 0 && values.max <= 1.01)
        return Range::Normalized;
    const bool standardized =
        values.min < 0 && std::abs(values.mean) < 0.5 && values.deviation() >= 0.5 && values.deviation() <= 1.5;
    return standardized ? Range::Standardized : Range::Unusual;
}

bool Inspection::hasColours() const {
    const bool notRgb = tensor.picture && (tensor.picture->cmyk || (view.channels() == 4 && !tensor.picture->hasAlpha));
    return recipeChannels(view) == 3 && !diagnosis.labels && !notRgb;
}

bool Inspection::readsAsBgr() const {
    const auto& fit = recipe();
    return hasColours() &&
           (order.value == ChannelOrder::Unknown && fit ? fit->recipe().order : order.value) == ChannelOrder::Bgr;
}

std::vector<Moments> Inspection::channelMoments() const {
    return layout.shownAs == Layout::None || statistics.channels.empty() ? std::vector{statistics.all}
                                                                         : statistics.channels;
}

std::string Inspection::verdict() const {
    if (hasFault()) {
        const Finding& worst = findings.front();
        const bool some = !worst.items.empty() && std::ssize(worst.items) < view.items();
        return capitalized(worst.title) + (some ? ", in " + numbered("item", worst.items) : "") + ".";
    }
    if (!mismatches.empty())
        return fmt::format("Not as expected: {} should be {}, and is {}.", mismatches[0].key, mismatches[0].expected,
                           mismatches[0].got);
    if (tensor.size() == 0)
        return "The tensor has no elements.";
    if (!findings.empty() && findings.front().id != "channel-order-unknown" && findings.front().id != "padding")
        return fmt::format("No fault found, but {}.", findings.front().title);
    if (diagnosis.labels)
        return fmt::format("No fault found: a label map with {}.", counted(std::ssize(diagnosis.labels->counts), "id"));
    const auto& fit = recipe();
    if (!fit || layout.shownAs == Layout::None)
        return "No fault found.";
    if (fit->recipe().name == "pixels")
        return fit->exact ? "No fault found: plain 0..255 pixels." : "No fault found: likely 0..255 pixels.";
    return fmt::format("No fault found: {} the {} recipe.", fit->exact ? "exactly" : "likely", fit->recipe().name);
}

LayoutReading readLayout(const Tensor& tensor, const InspectOptions& options) {
    const std::vector<Layout> possible = layoutsOfRank(tensor.rank());
    if (options.layout) {
        if (std::ranges::count(possible, *options.layout) == 0)
            reject("the layout {} does not fit the shape {}", nameOf(*options.layout), shapeText(tensor.shape));
        return {*options.layout, Basis::Chosen};
    }
    LayoutReading reading = inferLayout(tensor);
    for (const Expectation& expectation : options.expectations)
        for (const Layout layout : possible)
            if (expectation.key == "layout" && expectation.value == nameOf(layout) &&
                (reading.ambiguous || layout == reading.shownAs))
                return {layout, Basis::Chosen};
    return reading;
}

Inspection inspect(const Tensor& tensor, const InspectOptions& options, const Control& control) {
    // The share of the time that the scan takes on a large batch.
    constexpr double kScanShare = 0.85;
    Inspection inspection{tensor, options, readLayout(tensor, options)};
    const Layout layout = inspection.layout.shownAs;
    if (options.otherMemoryOrder) {
        inspection.tensor = withOtherMemoryOrder(tensor, layout);
        inspection.tensor.notes.emplace_back(
            "The memory is read in the other order than its shape declares, as chosen.");
    }
    inspection.view = viewOf(inspection.tensor, layout);
    inspection.statistics = scan(inspection.view, control.stage(0, kScanShare));
    if (tensor.size() > 0 && inspection.statistics.itemsKept() < inspection.view.items())
        inspection.tensor.notes.push_back(fmt::format("The figures cover every item, and the diagnosis the first {}.",
                                                      inspection.statistics.itemsKept()));
    inspection.range = rangeOf(tensor.dtype(), inspection.statistics.all);
    inspection.diagnosis =
        diagnose(inspection.tensor, layout, inspection.statistics, options.recipe, control.stage(kScanShare, 1));
    if (tensor.size() > 0)
        inspection.order = judgeOrder(inspection, control);
    inspection.findings = inspection.diagnosis.findings;
    addReadingRisks(inspection);
    addOrderRisks(inspection);
    sortFindings(inspection.findings);
    inspection.source = likelySource(inspection);
    inspection.target = likelyTarget(inspection);
    inspection.mismatches = checkExpectations(inspection);
    inspection.action = nextAction(inspection);
    return inspection;
}

Distribution distributionOf(const Inspection& inspection, const std::optional<ImageView>& part,
                            const Control& control) {
    // One bin for each 8-bit level, and one to spare for an end that rounding has moved.
    constexpr Index kMostBins = 257;
    const Statistics statistics =
        part ? scan(*part, control.silent()) : Statistics{inspection.statistics.all, inspection.statistics.channels};
    Distribution distribution;
    const bool pool = std::ssize(statistics.channels) > kMostColourChannels ||
                      inspection.layout.shownAs == Layout::None || statistics.channels.empty();
    distribution.moments = pool ? std::vector{statistics.all} : statistics.channels;
    const auto& fit = inspection.recipe();
    const bool onGrid = fit && fit->exact && std::ranges::none_of(inspection.findings, [](const Finding& finding) {
                            return finding.id == "scrambled-axes" || finding.id == "misread-bytes";
                        });
    for (Index c = 0; c < std::ssize(distribution.moments); ++c) {
        const double step = !isFloat(inspection.tensor.dtype()) ? 1 : onGrid ? 1 / fit->stored().deviationOf(c) : 0;
        distribution.histograms.push_back(Histogram::over(distribution.moments[c], step, kMostBins));
    }
    countInto(distribution.histograms, part.value_or(inspection.view), control);
    return distribution;
}

} // namespace ti
