#include "core/preview/rendition.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace ti {
namespace {

Scaling stretching(double low, double high) {
    if (!(high > low)) // Nothing to stretch: mid-grey, so that it cannot pass for a black picture.
        return Scaling::uniform(kWhite / 2 - (std::isfinite(low) ? low : 0), 1);
    const double gain = kWhite / 2 / (high / 2 - low / 2);
    return Scaling::uniform(-low * gain, gain);
}

/// The sample that stands for white in an integer picture of more or fewer than 8 bits; 0 if it is not one.
double whiteOf(const Inspection& inspection) {
    const Tensor& tensor = inspection.tensor;
    if (tensor.dtype() == DType::Bool)
        return 1;
    if (tensor.picture && tensor.picture->white > 0)
        return tensor.picture->white;
    if (tensor.dtype() != DType::UInt16 || inspection.statistics.all.max <= kWhite)
        return 0;
    for (const double white : {1023.0, 4095.0, 16383.0})
        if (inspection.statistics.all.max <= white)
            return white;
    return 65535;
}

void setScaling(Rendition& rendition, const Scaling& scaling, std::string caption) {
    rendition.correction.values = Hypothesis{{}, ValueFault::None, scaling};
    if (!caption.empty())
        rendition.captions.push_back(std::move(caption));
}

void stretch(Rendition& rendition, const Inspection& inspection, Index item, const std::optional<Index>& channel) {
    const Statistics& statistics = inspection.statistics;
    const bool perItem = item < statistics.itemsKept();
    Moments values =
        perItem ? pooled(statistics.item(item).first(std::min<Index>(statistics.perItem, 3))) : statistics.all;
    if (channel)
        values = perItem && statistics.perItem > *channel && statistics.perItem > 1 ? statistics.item(item)[*channel]
                 : statistics.channels.size() > 1                                   ? statistics.channels[*channel]
                                                                                    : values;
    setScaling(rendition, stretching(values.min, values.max),
               values.count == 0 ? "no finite values"
               : values.isConstant()
                   ? fmt::format("every value is {}", numberText(values.min, 4))
                   : fmt::format("stretched from {} to {}", numberText(values.min, 4), numberText(values.max, 4)));
}

void showAsStored(Rendition& rendition, const Inspection& inspection) {
    const DType dtype = inspection.tensor.dtype();
    const double white = isFloat(dtype) || dtype == DType::Bool ? 1 : dtype == DType::UInt16 ? 65535 : kWhite;
    setScaling(rendition, Scaling::uniform(0, kWhite / white),
               fmt::format("nothing undone; 0 is black and {} is white", numberText(white)));
}

void describeRepairs(Rendition& rendition, const Inspection& inspection, Index item) {
    for (const Finding& finding : inspection.diagnosis.findings)
        if (finding.undone && std::ranges::binary_search(finding.items, item))
            rendition.captions.push_back(finding.id + " undone");
}

void correct(Rendition& rendition, const Inspection& inspection, Index item, const PreviewOptions& options) {
    const Correction& correction = inspection.diagnosis.correctionFor(item);
    // Undoing a scramble that the user has just chosen would make the toggle seem dead.
    const bool chosen = inspection.options.otherMemoryOrder && correction.repair == Correction::Repair::Unscramble;
    const bool undoFaults = options.mode == PreviewMode::Corrected && !chosen;
    if (undoFaults) {
        rendition.correction = correction;
        rendition.view = repaired(rendition.view, correction);
        describeRepairs(rendition, inspection, item);
    }
    const double white = whiteOf(inspection);
    if (white > 0) {
        setScaling(rendition, Scaling::uniform(0, kWhite / white),
                   fmt::format("0..{} scaled to 0..255", numberText(white)));
    } else if (correction.values && inspection.view.channels() <= kMostColourChannels) {
        const Recipe& recipe = correction.values->recipe;
        const bool exact = inspection.recipe() && inspection.recipe()->exact;
        setScaling(rendition, undoFaults ? correction.values->stored : recipe.scaling,
                   recipe.name == "pixels" ? ""
                                           : fmt::format("{}{} recipe undone", exact ? "" : "likely ", recipe.name));
        rendition.levelsArePixels = undoFaults;
    } else {
        stretch(rendition, inspection, item,
                rendition.kind == Rendition::Kind::Colours ? std::nullopt : std::optional(rendition.channels[0]));
    }
    const std::optional<PictureFacts>& picture = inspection.tensor.picture;
    if (picture && picture->whiteIsZero && rendition.correction.values) {
        setScaling(rendition, Scaling::uniform(kWhite, -rendition.correction.values->stored.deviation[0]),
                   "0 is white, as the file says");
        rendition.levelsArePixels = false;
    }
}

void chooseChannels(Rendition& rendition, const Inspection& inspection, const PreviewOptions& options) {
    const Index count = inspection.view.channels();
    const std::optional<PictureFacts>& picture = inspection.tensor.picture;
    const bool corrected = options.mode == PreviewMode::Corrected;
    if (options.channel || showsPlanes(inspection) || count < 3) {
        rendition.channels = {options.channel.value_or(0)};
        if (count == 2 && !options.channel && !showsPlanes(inspection))
            rendition.alphaChannel = 1;
        else if (count > 1)
            rendition.captions.push_back(fmt::format("channel {} of {}", rendition.channels[0], count));
    } else if (picture && picture->cmyk) {
        rendition.kind = Rendition::Kind::Cmyk;
        rendition.channels = {0, 1, 2, 3};
        rendition.captions.emplace_back("CMYK converted to RGB without a profile");
    } else {
        rendition.kind = Rendition::Kind::Colours;
        // A stated order says how to read the data, so it holds in every mode that shows a picture.
        const bool overridden = options.order != ChannelOrder::Unknown;
        const bool stated = overridden || inspection.order.basis == Basis::Chosen;
        const bool swap = (overridden ? options.order == ChannelOrder::Bgr : inspection.readsAsBgr()) &&
                          (corrected || (stated && options.mode != PreviewMode::AsStored));
        rendition.channels = swap ? std::vector<Index>{2, 1, 0} : std::vector<Index>{0, 1, 2};
        if (swap)
            rendition.captions.emplace_back(stated ? "BGR swapped to RGB" : "likely BGR, swapped to RGB");
        const auto& fit = inspection.recipe();
        const bool plainScale = fit && fit->recipe().scaling.mean == Triple{};
        if (count == 4 && (picture ? picture->hasAlpha : plainScale) && inspection.statistics.channels[3].max > 0)
            rendition.alphaChannel = 3;
        else if (count == 4)
            rendition.captions.emplace_back("the fourth channel is not shown");
    }
    if (rendition.alphaChannel) {
        const double deep = whiteOf(inspection);
        rendition.alphaWhite =
            deep > 0 ? deep
            : inspection.statistics.channels[*rendition.alphaChannel].max <= 1 && isFloat(inspection.tensor.dtype())
                ? 1
                : kWhite;
    }
}

} // namespace

Colour channelColour(const Inspection& inspection, Index channel) {
    // Each is legible on a light and on a dark ground.
    constexpr std::array kColours{colourOf(226, 68, 68), colourOf(48, 164, 80), colourOf(66, 124, 240),
                                  colourOf(140, 140, 140)};
    constexpr std::array kOthers{colourOf(128, 138, 156), colourOf(222, 140, 40), colourOf(160, 100, 210),
                                 colourOf(40, 170, 170)};
    return inspection.hasColours() ? kColours[inspection.readsAsBgr() && channel < 3 ? 2 - channel : channel % 4]
                                   : kOthers[channel % 4];
}

std::string channelName(const Inspection& inspection, Index channel) {
    if (!inspection.hasColours() || channel >= 3)
        return std::to_string(channel);
    return std::string(1, "RGB"[inspection.readsAsBgr() ? 2 - channel : channel]);
}

bool showsPlanes(const Inspection& inspection) {
    const Index count = inspection.view.channels();
    const bool greyWithAlpha = inspection.tensor.picture && inspection.tensor.picture->hasAlpha;
    return count > kMostColourChannels || (count == 2 && !greyWithAlpha) || (count > 1 && inspection.diagnosis.labels);
}

Rendition renditionOf(const Inspection& inspection, Index item, const PreviewOptions& options) {
    if (inspection.tensor.size() == 0)
        reject("the tensor has no elements to show");
    if (item < 0 || item >= inspection.view.items())
        reject("there is no item {}; it has {}", item, counted(inspection.view.items(), "item"));
    if (options.channel && (*options.channel < 0 || *options.channel >= inspection.view.channels()))
        reject("there is no channel {}; it has {}", *options.channel, counted(inspection.view.channels(), "channel"));
    Rendition rendition{inspection.view.item(item)};
    rendition.colourMap = options.colourMap;
    // As stored, most of a healthy standardized picture is outside 0..1, and marking that would be a false alarm.
    rendition.markOutOfRange = options.markOutOfRange && options.mode != PreviewMode::AsStored;
    chooseChannels(rendition, inspection, options);

    const std::optional<PictureFacts>& picture = inspection.tensor.picture;
    if (options.mode == PreviewMode::AsStored) {
        showAsStored(rendition, inspection);
    } else if (options.mode == PreviewMode::Stretched) {
        stretch(rendition, inspection, item,
                rendition.kind == Rendition::Kind::Mapped ? std::optional(rendition.channels[0]) : std::nullopt);
    } else if (picture && !picture->palette.empty()) {
        rendition.kind = Rendition::Kind::Palette;
        rendition.palette = picture->palette;
        rendition.captions.emplace_back("indices coloured by the file's palette");
    } else if (const auto& labels = inspection.diagnosis.labels;
               labels && !(labels->counts.size() == 2 && whiteOf(inspection) > 0)) {
        rendition.kind = Rendition::Kind::Labels;
        rendition.captions.emplace_back("one colour for each id");
    } else {
        correct(rendition, inspection, item, options);
    }
    if (options.applyExif && picture) {
        rendition.orientation = Orientation::ofExif(picture->exifOrientation);
        rendition.view = oriented(rendition.view, rendition.orientation);
        if (!rendition.orientation.isIdentity())
            rendition.captions.push_back(fmt::format("{} as EXIF asks", rendition.orientation.description()));
    }
    return rendition;
}

Inspection glanceAt(const Tensor& tensor, const InspectOptions& options) {
    // Scanned in a fraction of a millisecond.
    constexpr double kMostElements = 1 << 19;
    const LayoutReading reading = readLayout(tensor, options);
    const Tensor whole = options.otherMemoryOrder ? withOtherMemoryOrder(tensor, reading.shownAs) : tensor;
    const ImageView view = viewOf(whole, reading.shownAs);
    const AxisRoles roles = rolesOf(tensor.shape, reading.shownAs);
    const auto step = std::max<Index>(
        static_cast<Index>(std::ceil(std::sqrt(static_cast<double>(view.itemSize()) / kMostElements))), 1);
    Tensor part = whole;
    for (int axis = 0; axis < part.rank(); ++axis) {
        if (axis < roles.leading) {
            part.shape[axis] = std::min<Index>(part.shape[axis], 1);
        } else if (axis != roles.channel) {
            part.shape[axis] = ceilDiv(part.shape[axis], step);
            part.strides[axis] *= step;
        }
    }
    InspectOptions partOptions = options;
    partOptions.layout = reading.shownAs;
    partOptions.otherMemoryOrder = false;
    Inspection glance = inspect(part, partOptions);
    Correction correction = glance.diagnosis.correctionFor(0);
    if (step > 1) // Thinning changes which elements are neighbours.
        correction.repair = Correction::Repair::None;
    glance.diagnosis.corrections = {correction};
    glance.diagnosis.correctionOfItem.clear();
    glance.tensor = whole;
    glance.view = view;
    glance.layout = reading;
    return glance;
}

} // namespace ti
