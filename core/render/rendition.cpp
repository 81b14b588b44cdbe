#include "core/render/rendition.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/names.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/meaning/recipes/recipe_words.hpp"
#include "core/render/measurements.hpp"
#include "core/rules/rule_kind.hpp"

namespace ti {
namespace {

void setScaling(Rendition& rendition, const Scaling& scaling, std::string caption) {
    rendition.restoration.values = Hypothesis::unnamed(scaling);
    if (!caption.empty())
        rendition.captions.push_back({std::move(caption)});
}

/// The values that one item, or one channel of it, is stretched over.
Moments extentOf(const Statistics& statistics, Index item, const std::optional<Index>& channel) {
    const bool perItem = item < statistics.itemsKept();
    if (channel && perItem && statistics.perItem > *channel && statistics.perItem > 1)
        return statistics.item(item)[*channel];
    if (channel && statistics.channels.size() > 1)
        return statistics.channels[*channel];
    return perItem ? pooled(statistics.item(item).first(std::min<Index>(statistics.perItem, 3))) : statistics.all;
}

void stretch(Rendition& rendition, const Inspection& inspection, Index item, const std::optional<Index>& channel) {
    const Moments values = extentOf(inspection.statistics, item, channel);
    rendition.restoration.values = Hypothesis::unnamed(stretching(values.min, values.max));
    if (values.count == 0)
        rendition.captions.push_back({"no finite values"});
    else if (values.isConstant())
        rendition.captions.push_back({"every value is " + numberText(values.min, 4)});
    else
        rendition.captions.push_back(
            {fmt::format("stretched from {} to {}", numberText(values.min, 4), numberText(values.max, 4)),
             Caption::Topic::Stretch});
}

void showAsStored(Rendition& rendition, const Inspection& inspection) {
    const DType dtype = inspection.tensor.dtype();
    const double integerWhite = dtype == DType::UInt16 ? kWhite16 : kWhite;
    const double white = isFloat(dtype) || dtype == DType::Bool ? 1 : integerWhite;
    setScaling(rendition, Scaling::uniform(0, kWhite / white),
               fmt::format("nothing is undone: 0 is black and {} is white", numberText(white)));
}

void describeRepairs(Rendition& rendition, const Inspection& inspection, Index item) {
    for (const Finding& finding : inspection.findings)
        if (finding.undone && std::ranges::binary_search(finding.items, item))
            rendition.captions.push_back({fmt::format(
                "{}: {}", finding.isFault() ? "fault undone" : "possible fault undone", finding.kind().shortTitle)});
}

void correct(Rendition& rendition, const Inspection& inspection, Index item, const PreviewOptions& options) {
    const Restoration& restoration = inspection.restorations.of(item);
    // If the user has chosen the other memory order, undoing the scramble would make that toggle seem to do nothing.
    const bool chosen = inspection.choices.otherMemoryOrder && restoration.repairs(FindingId::ScrambledAxes);
    const bool undoFaults = options.mode == PreviewMode::Corrected && !chosen;
    if (undoFaults) {
        rendition.restoration = restoration;
        rendition.view = restoration.repaired(rendition.view);
        describeRepairs(rendition, inspection, item);
    }
    if (showMeasurements(rendition, inspection))
        return;
    if (const std::optional<double>& white = inspection.meaning.values.white) {
        setScaling(rendition, Scaling::uniform(0, kWhite / *white),
                   fmt::format("0 is black and {} is white", numberText(*white)));
    } else if (restoration.values && inspection.view.channels() <= kMostColourChannels) {
        const Recipe& recipe = restoration.values->recipe;
        const bool exact = inspection.recipe() && inspection.recipe()->exact;
        const std::string caption = recipeUndoneText(recipe) + (exact ? "" : ", as the likeliest recipe");
        setScaling(rendition, undoFaults ? restoration.values->stored : recipe.scaling,
                   recipe.isPixels() ? "" : caption);
        rendition.levelsArePixels = undoFaults;
    } else {
        stretch(rendition, inspection, item,
                rendition.kind == Rendition::Kind::Colours ? std::nullopt : std::optional(rendition.channels[0]));
    }
    const std::optional<ImageFileInfo>& image = inspection.tensor.imageFile;
    if (image && image->whiteIsZero && rendition.restoration.values) {
        setScaling(rendition, Scaling::uniform(kWhite, -rendition.restoration.values->stored.deviation[0]),
                   "0 is white, as the file says");
        rendition.levelsArePixels = false;
    }
}

void showRange(Rendition& rendition, const Inspection& inspection, Index item, const PreviewOptions& options) {
    if (const Restoration& restoration = inspection.restorations.of(item);
        options.mode == PreviewMode::Corrected && restoration.repair && !inspection.choices.otherMemoryOrder) {
        rendition.restoration.repair = restoration.repair;
        rendition.view = restoration.repaired(rendition.view);
        rendition.captions.push_back({"the elements are put back in order"});
    }
    const auto [low, high] = options.range.value();
    setScaling(rendition, stretching(low, high),
               fmt::format("the stored values from {} to {} run from black to white", numberText(low, 4),
                           numberText(high, 4)));
    rendition.markOutOfRange = false; // Clipping is what was asked for.
}

/// The recipe that the model expects, if that is known and differs from the item's; otherwise null.
const Recipe* otherRecipeWanted(const Inspection& inspection, Index item) {
    const std::optional<Recipe>& wanted = inspection.goal.recipe;
    const std::optional<Hypothesis>& found = inspection.restorations.of(item).values;
    const bool missed = inspection.doubtsScaling();
    const bool differs = wanted && found && wanted->scaling.distanceTo(found->recipe.scaling) > 1;
    return missed && differs && inspection.view.channels() <= kMostColourChannels ? &*wanted : nullptr;
}

/// Orders the colour channels for display, and says in a caption if they are swapped.
void chooseColourOrder(Rendition& rendition, const Inspection& inspection, const PreviewOptions& options) {
    const bool modelHasOrder = inspection.goal.order != ChannelOrder::Unknown && !inspection.tensor.imageFile;
    const bool byModel = options.mode == PreviewMode::AsModelSees && modelHasOrder;
    const bool overridden = options.order != ChannelOrder::Unknown;
    const bool stated = overridden || inspection.meaning.order.basis == Basis::Chosen;
    const bool isBgr = overridden ? options.order == ChannelOrder::Bgr : inspection.meaning.readsAsBgr();
    // A stated order says how to read the data, so it applies in every mode except "as stored".
    const bool applies = options.mode == PreviewMode::Corrected || (stated && options.mode != PreviewMode::AsStored);
    const bool swap = byModel ? inspection.goal.order == ChannelOrder::Bgr : isBgr && applies;
    rendition.channels = swap ? std::vector<Index>{2, 1, 0} : std::vector<Index>{0, 1, 2};
    if (swap && byModel)
        rendition.captions.push_back({"read as BGR, as the model does"});
    else if (swap)
        rendition.captions.push_back({stated ? "BGR is swapped to RGB" : "likely BGR, swapped to RGB"});
}

void chooseChannels(Rendition& rendition, const Inspection& inspection, const PreviewOptions& options) {
    const Index count = inspection.view.channels();
    const std::optional<ImageFileInfo>& image = inspection.tensor.imageFile;
    if (!options.channel && (isComposite(inspection) || options.bands)) {
        chooseComposite(rendition, inspection, options);
    } else if (options.channel || showsPlanes(inspection) || count < 3) {
        rendition.channels = {options.channel.value_or(0)};
        if (count == 2 && !options.channel && !showsPlanes(inspection))
            rendition.alphaChannel = 1;
        else if (count > 1)
            rendition.captions.push_back(
                {fmt::format("channel {} of {}", rendition.channels[0], count), Caption::Topic::Channel});
    } else if (image && image->cmyk) {
        rendition.kind = Rendition::Kind::Cmyk;
        rendition.channels = {0, 1, 2, 3};
        rendition.captions.push_back({"CMYK converted to RGB without a profile"});
    } else {
        rendition.kind = Rendition::Kind::Colours;
        chooseColourOrder(rendition, inspection, options);
        const auto& fit = inspection.recipe();
        const bool plainScale = fit && fit->recipe().scaling.mean == Triple{};
        const bool mayHaveAlpha = image ? image->hasAlpha : plainScale;
        if (count == 4 && mayHaveAlpha && inspection.statistics.channels[3].max > 0)
            rendition.alphaChannel = 3;
        else if (count == 4)
            rendition.captions.push_back({"the fourth channel is not shown"});
    }
    if (rendition.alphaChannel) {
        const bool unit =
            inspection.statistics.channels[*rendition.alphaChannel].max <= 1 && isFloat(inspection.tensor.dtype());
        rendition.alphaWhite = inspection.meaning.values.white.value_or(unit ? 1 : kWhite);
    }
}

} // namespace

PreviewMode parsePreviewMode(std::string_view name) {
    constexpr std::array<std::string_view, 3> kNames{"corrected", "stored", "stretched"};
    return parseName<PreviewMode>("mode", kNames, name);
}

std::string Rendition::captionText() const {
    std::vector<std::string> texts;
    for (const Caption& caption : captions)
        texts.push_back(caption.text);
    return joined(texts, "; ");
}

Colour channelColour(const Inspection& inspection, Index channel) {
    // Each colour is legible on light and dark backgrounds.
    constexpr std::array kColours{colourOf(226, 68, 68), colourOf(48, 164, 80), colourOf(66, 124, 240),
                                  colourOf(140, 140, 140)};
    constexpr std::array kOthers{kPooledColour, colourOf(222, 140, 40), colourOf(160, 100, 210),
                                 colourOf(40, 170, 170)};
    if (!inspection.meaning.hasColours)
        return kOthers[channel % 4];
    return kColours[inspection.meaning.readsAsBgr() && channel < 3 ? 2 - channel : channel % 4];
}

std::string channelName(const Inspection& inspection, Index channel) {
    if (!inspection.meaning.hasColours || channel >= 3)
        return std::to_string(channel);
    return std::string(1, "RGB"[inspection.meaning.readsAsBgr() ? 2 - channel : channel]);
}

bool hasFixToShow(const Inspection& inspection, Index item) {
    const bool suspectedBgr = std::ranges::any_of(inspection.findings, [](const Finding& finding) {
        return finding.id == FindingId::LooksBgr && finding.isRaised();
    });
    return inspection.restorations.of(item).undoesFault() || inspection.repaired || suspectedBgr ||
           inspection.doubtsOrder() || otherRecipeWanted(inspection, item) != nullptr;
}

bool showsPlanes(const Inspection& inspection) {
    const Index count = inspection.view.channels();
    const bool greyWithAlpha = inspection.tensor.imageFile && inspection.tensor.imageFile->hasAlpha;
    if (isComposite(inspection))
        return false;
    return count > kMostColourChannels || (count == 2 && !greyWithAlpha) ||
           (count > 1 && inspection.meaning.isAmong({Kind::Labels, Kind::Features, Kind::Volume}));
}

Rendition renditionOf(const Inspection& inspection, Index item, const PreviewOptions& options) {
    if (inspection.tensor.size() == 0)
        reject("the tensor has no elements to show");
    if (item < 0 || item >= inspection.view.items())
        reject("there is no item {}; it has {}", item, counted(inspection.view.items(), "item"));
    if (options.channel && (*options.channel < 0 || *options.channel >= inspection.view.channels()))
        reject("there is no channel {}; it has {}", *options.channel, counted(inspection.view.channels(), "channel"));
    if (inspection.repaired && options.mode == PreviewMode::Corrected) {
        Rendition repaired = renditionOf(*inspection.repaired, item, options);
        describeRepairs(repaired, inspection, item);
        return repaired;
    }
    Rendition rendition{inspection.view.item(item)};
    rendition.colourMap = options.colourMap;
    // As stored, most of a healthy standardized image is outside 0..1, and marking that would be a false alarm.
    rendition.markOutOfRange = options.markOutOfRange && options.mode != PreviewMode::AsStored;
    chooseChannels(rendition, inspection, options);

    const std::optional<ImageFileInfo>& image = inspection.tensor.imageFile;
    const Recipe* wanted = options.mode == PreviewMode::AsModelSees ? otherRecipeWanted(inspection, item) : nullptr;
    if (options.range) {
        showRange(rendition, inspection, item, options);
    } else if (wanted != nullptr) {
        setScaling(rendition, wanted->scaling, "the recipe that the model expects is undone");
    } else if (options.mode == PreviewMode::AsStored) {
        showAsStored(rendition, inspection);
    } else if (options.mode == PreviewMode::Stretched) {
        stretch(rendition, inspection, item,
                rendition.kind == Rendition::Kind::Mapped ? std::optional(rendition.channels[0]) : std::nullopt);
    } else if (image && !image->palette.empty()) {
        rendition.kind = Rendition::Kind::Palette;
        rendition.palette = image->palette;
        rendition.captions.push_back({"indices coloured by the file's palette"});
    } else if (const auto& labels = inspection.meaning.values.labels;
               labels && !(labels->counts.size() == 2 && inspection.meaning.values.white)) {
        rendition.kind = Rendition::Kind::Labels;
        rendition.captions.push_back({"one colour for each id"});
    } else {
        correct(rendition, inspection, item, options);
    }
    if (const auto& measured = inspection.meaning.values.measured;
        measured && measured->noData && options.mode != PreviewMode::AsStored) {
        rendition.noData = measured->noData;
        rendition.captions.push_back({numberText(*measured->noData, 6) + " is taken for no data, and left clear"});
    }
    if (options.applyExif && image) {
        rendition.orientation = Orientation::ofExif(image->exifOrientation);
        rendition.view = oriented(rendition.view, rendition.orientation);
        if (!rendition.orientation.isIdentity())
            rendition.captions.push_back({fmt::format("{} as EXIF asks", rendition.orientation.description())});
    }
    return rendition;
}

Rendition renditionUnder(const Recipe& recipe, const Inspection& inspection, Index item) {
    Rendition rendition = renditionOf(inspection, item, {PreviewMode::AsStored});
    rendition.captions.clear();
    setScaling(rendition, recipe.scaling, "");
    if (recipe.order == ChannelOrder::Bgr && rendition.kind == Rendition::Kind::Colours)
        rendition.channels = {2, 1, 0};
    return rendition;
}

} // namespace ti
