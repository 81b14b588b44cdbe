#include "core/dataset/checks/item_facts.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/dataset/item_sample.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/diagnose/inspect_sample.hpp"
#include "core/rules/check.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace ti {
namespace {

std::uint64_t checksumOf(const Tensor& values) {
    constexpr Index kFewestValues = 64;
    if (values.size() < kFewestValues)
        return 0;
    const Tensor packed = values.contiguous();
    return XXH3_64bits_withSeed(packed.bytes.data(), packed.bytes.size(), packed.shape[0]);
}

std::vector<Moments> inUnitsOf(double white, std::vector<Moments> channels) {
    for (Moments& channel : channels) {
        channel.mean /= white;
        channel.squaredDeviations /= white * white;
    }
    return channels;
}

/// A rejection names the file, which the case does already.
std::string causeIn(const InputError& error, const Path& file) {
    const std::string_view message = error.what();
    const std::string name = printable(textOf(file)) + ": ";
    return std::string(message.substr(message.starts_with(name) ? name.size() : 0));
}

std::string sidesText(Sides size) {
    return fmt::format("{} by {}", size.width, size.height);
}

class ItemExamination {
public:
    ItemExamination(Index number, const ItemRequest& request, const Control& control)
        : m_number(number), m_request(request), m_dataset(request.dataset), m_item(m_dataset.items[number]),
          m_control(control) {}

    ItemFacts run() && {
        try {
            const std::shared_ptr<const Sample> file = openDatasetFile(m_dataset, m_item.image, m_control);
            const Tensor tensor = file->tensor(file->main(), m_control);
            m_facts.storage = ImageStorage::of(tensor);
            if (m_facts.storage)
                examineImage(tensor, *m_facts.storage);
            else
                examineTensor(*file, tensor);
            if (m_request.contract != nullptr)
                checkContract(*file);
            file->source().requireUndisturbed();
            m_facts.isReadable = true;
        } catch (const InputError& error) {
            giveUp(causeIn(error, m_dataset.pathTo(m_item.image)));
        } catch (const std::bad_alloc&) {
            giveUp("not enough memory");
        }
        return std::move(m_facts);
    }

private:
    void giveUp(const std::string& cause) {
        m_facts = {};
        report(Defect::Unreadable, cause);
    }

    void report(Defect defect, std::string detail, std::string file = "") {
        m_facts.defects.add(defect, {m_number, std::move(detail), std::move(file)});
    }

    void report(const Finding& finding) {
        m_facts.hasFinding = true;
        m_facts.defects.add(finding, capitalized(std::string(finding.kind().shortTitle)),
                            {m_number, finding.message()});
    }

    void examineImage(const Tensor& image, ImageStorage storage) {
        constexpr double kWhiteOf16Bits = 65535;
        const Tensor colours = coloursOf(image, storage);
        const std::vector<Moments> channels = scan(viewOf(colours, Layout::HWC)).channels;
        m_facts.channels = inUnitsOf(storage.has16Bits ? kWhiteOf16Bits : kWhite, channels);
        // A glyph or an icon may be one colour, and drawn by its alpha alone.
        const bool hasAlpha = storage.hasAlpha();
        m_facts.isBlank =
            std::ranges::all_of(hasAlpha ? scan(viewOf(image, Layout::HWC)).channels : channels, &Moments::isConstant);
        if (m_facts.isBlank) {
            report(Defect::Blank, "every pixel has the same colour");
        } else {
            m_facts.checksum = checksumOf(hasAlpha ? image : colours);
            m_facts.miniature = Miniature::of(colours, image.imageFile.value().exifOrientation);
        }
        if (const std::optional<Tensor> mask = examineLabels(image); m_request.runsDetectors && !m_facts.isBlank)
            runDetectorsOnImage(image, mask);
    }

    /// Returns the mask, if it fits the image.
    std::optional<Tensor> examineLabels(const Tensor& image) {
        m_facts.size = uprightSizeOf(image);
        const Sides stored{static_cast<double>(image.shape[1]), static_cast<double>(image.shape[0])};
        const auto checkSize = [&](Sides labelled, std::string_view what, const std::string& file) {
            const bool fits = labelled == m_facts.size || labelled == stored;
            if (!fits)
                report(
                    Defect::SizeMismatch,
                    fmt::format("the image is {}, and its {} {}", sidesText(m_facts.size), what, sidesText(labelled)),
                    file);
            return fits;
        };
        if (m_item.statedWidth > 0 && m_item.statedHeight > 0)
            checkSize({1. * m_item.statedWidth, 1. * m_item.statedHeight}, "labels say", m_dataset.labelFileOf(m_item));
        const int exif = image.imageFile.value().exifOrientation;
        if (const Orientation turn = Orientation::ofExif(exif); !turn.isIdentity()) {
            const bool hasPlaces = !m_item.objects.empty() || !m_item.mask.empty();
            report(hasPlaces ? Defect::ExifUnderLabels : Defect::Exif,
                   fmt::format("EXIF orientation {}: it is shown {}", exif, turn.description()));
        }
        std::optional<Tensor> mask = readMask();
        return mask && checkSize(uprightSizeOf(*mask), "mask is", m_item.mask) ? mask : std::nullopt;
    }

    std::optional<Tensor> readMask() {
        if (m_item.mask.empty())
            return std::nullopt;
        try {
            const std::shared_ptr<const Sample> file = openDatasetFile(m_dataset, m_item.mask, m_control);
            Tensor mask = file->tensor(file->main(), m_control);
            m_facts.mask = MaskFacts::of(mask);
            if (m_facts.mask)
                m_facts.mask->isJpeg = file->source().formatName().starts_with("JPEG");
            return isOneImage(mask) ? std::optional(std::move(mask)) : std::nullopt;
        } catch (const InputError& error) {
            report(Defect::BadLabel, causeIn(error, m_dataset.pathTo(m_item.mask)), m_item.mask);
            return std::nullopt;
        }
    }

    static bool isOneImage(const Tensor& tensor) {
        return tensor.imageFile &&
               (tensor.rank() == 2 || (tensor.rank() == 3 && tensor.shape[2] <= kMostColourChannels));
    }

    [[nodiscard]] Inspection inspectionOf(const Sample& sample) const {
        Inspection inspection =
            collectSampleEvidence(sample, sample.member(sample.main(), {}, m_control), Reach::Sample, {}, m_control);
        resolve(inspection);
        return inspection;
    }

    /// The audit checks the boxes and the stored form itself, for every image and with the file's own terms.
    void runDetectorsOnImage(const Tensor& image, const std::optional<Tensor>& mask) {
        const bool isUpright = image.imageFile.value().exifOrientation == 1;
        const DatasetItem unlabelled{.image = m_item.image};
        const auto sample =
            labelledSample(m_dataset, isUpright ? m_item : unlabelled, image, isUpright ? mask : std::nullopt);
        for (const Finding& finding : inspectionOf(*sample).findings) {
            using enum FindingId;
            if (finding.isFault() && finding.tensor.empty()) {
                m_facts.hasFaultInPixels = true;
                report(finding);
            } else if (std::ranges::count(std::array{WrongPair, MaskMisaligned, BoxesInPadding, InterpolatedLabels},
                                          finding.id) > 0) {
                m_facts.guesses.push_back(finding);
            }
        }
    }

    void examineTensor(const Sample& sample, const Tensor& tensor) {
        const Inspection inspection = inspectionOf(sample);
        for (const Finding& finding : inspection.findings) {
            // In a large folder, some files give a guess by chance. The channel order is left to the majority.
            const bool isGuess = !finding.isFault() && finding.basis == FindingBasis::Inferred;
            if (finding.isRaised() && !isGuess && finding.kind().topic != Topic::Order)
                report(finding);
        }
        m_facts.channels =
            inUnitsOf(tensor.dtype() == DType::UInt8 ? kWhite : 1, inspection.asStored().channelMoments());
        m_facts.isBlank = inspection.statistics.all.isConstant();
        // The other entries of a file may differ where its images are the same.
        const Bytes& file = sample.source().file().bytes();
        if (!m_facts.isBlank)
            m_facts.checksum = sample.entries().size() > 1 ? XXH3_64bits(file.data(), file.size()) : checksumOf(tensor);
        if (!tensor.guessed)
            m_facts.traits = FileTraits::of(inspection.asStored(), m_request.place, m_request.places);
        if (isOneImage(tensor))
            examineLabels(tensor);
    }

    void checkContract(const Sample& sample) {
        const CheckResult result = check(sample, *m_request.contract, ChannelOrder::Unknown, m_control);
        m_facts.hasUncheckedRules = result.hasUncheckedRules();
        for (const Finding& broken : result.findings) {
            const std::string_view rule = nameOf(broken.mismatch.value().rule);
            const Finding finding{.id = FindingId::RuleMismatch,
                                  .basis = FindingBasis::Fact,
                                  .title = fmt::format("some files fail the {} rule", rule),
                                  .evidence = Evidence::ofText("the first is " + mismatchText(broken) + "."),
                                  .fix = {"Make these files again, so that they meet the rule."},
                                  .source = EvidenceSource::Contract};
            m_facts.hasFinding = true;
            m_facts.defects.add(finding, fmt::format("Fails the {} rule", rule), {m_number, mismatchText(broken)});
        }
    }

    Index m_number;
    const ItemRequest& m_request;
    const Dataset& m_dataset;
    const DatasetItem& m_item;
    const Control& m_control;
    ItemFacts m_facts;
};

} // namespace

ItemFacts examineItem(Index item, const ItemRequest& request, const Control& control) {
    return ItemExamination(item, request, control).run();
}

} // namespace ti
