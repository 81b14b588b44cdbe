#include "core/diagnose/other_entries.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/meaning/kinds/kind_guess.hpp"
#include "core/meaning/label_map.hpp"
#include "core/meaning/texture.hpp"
#include "core/platform/parallel.hpp"

namespace ti {
namespace {

bool holdsPhotos(const InterpretedTensor& entry) {
    const ImageView view = entry.images();
    return entry.meaning.hasColours && entry.tensor.size() > 0 && looksLikePhoto(view.item(0));
}

/// Attention masks hide a position by adding -Inf to its score.
bool masksWithInfinity(const Clues& clues, const Moments& all) {
    return clues.says({"mask"}) && all.nan == 0;
}

std::vector<Finding> findingsIn(const Entry& entry, const Tensor& tensor, const Control& control) {
    const Clues clues(entry);
    const InterpretedTensor plain = InterpretedTensor::of(tensor);
    const bool mayBeImages = tensor.rank() >= 2 && isImageSized(plain.images());
    const InterpretedTensor own = mayBeImages || tensor.rank() > 3 ? withKind(plain, clues) : plain;
    const bool photos = own.meaning.isAmong(kPhotographs) && holdsPhotos(own) && !clues.namesLabelMap();
    const bool isNamedLabelMap = clues.namesLabelMap() && !clues.namesPadding() && tensor.rank() >= 2;
    const bool mayBeUnnamedLabelMap = !clues.namesLabelMap() && clues.isUnnamed() && mayBeImages;
    const bool labels = isNamedLabelMap || (mayBeUnnamedLabelMap && hasFlatIds(own.images()));
    if (!photos && !labels && (!isFloat(tensor.dtype()) || scan(plain.images(), control).all.nonFinite() == 0))
        return {};

    Inspection inspection = inspect(own, {}, control);
    std::erase_if(inspection.findings, [&](const Finding& finding) {
        if (finding.id == FindingId::NonFinite)
            return masksWithInfinity(clues, inspection.statistics.all);
        // Risks, such as the channel order, are dropped: one of many photos would raise them by chance.
        return photos ? !finding.isFault() : finding.id != FindingId::InterpolatedLabels;
    });
    for (Finding& finding : inspection.findings) {
        // The entry may only look like a photo, and some datasets mark a hidden keypoint with NaN.
        const bool hiddenPoints = finding.id == FindingId::NonFinite && clues.namesKeypoints();
        if (hiddenPoints || (finding.id != FindingId::NonFinite && !clues.namesImages()))
            finding.doubt();
        finding.title += finding.where(inspection.view.items());
        finding.tensor = entry.name;
        finding.predicate.reset();
        finding.undone = false;
        finding.items.clear();
        finding.channels.clear();
        finding.region.reset();
    }
    return std::move(inspection.findings);
}

} // namespace

void judgeOtherEntries(const Sample& sample, const std::vector<const Entry*>& shown, SampleCase& whole,
                       const Control& control) {
    // A diverged checkpoint has NaN in every entry, so listing the first few is enough.
    constexpr Index kMostFindings = 8;
    const std::set<const Entry*> done(shown.begin(), shown.end());
    const Entries& entries = sample.entries();
    std::vector<std::vector<Finding>> findings(entries.size());
    std::vector<std::string> unread(entries.size());
    parallelFor(std::ssize(entries), control, [&](Index number) {
        const Entry& entry = entries[number];
        try {
            if (!done.contains(&entry) && !entry.partOfAnother && !sample.source().isMetadata(entry))
                findings[number] = findingsIn(entry, sample.tensor(entry, control.silent()), control.silent());
        } catch (const InputError&) {
            unread[number] = entry.name;
        }
    });

    Index found = 0;
    for (std::vector<Finding>& ofEntry : findings)
        for (Finding& finding : ofEntry)
            if (found++ < kMostFindings)
                whole.report(std::move(finding));
    if (found > kMostFindings)
        whole.inspection.tensor.notes.push_back(fmt::format("The other entries have {} more, which are not listed.",
                                                            counted(found - kMostFindings, "finding")));
    std::erase(unread, "");
    if (!unread.empty())
        whole.inspection.coverage.skip(
            Check::OtherEntries,
            fmt::format("{} cannot be read",
                        unread.size() == 1 ? unread[0] : fmt::format("{} and {} more", unread[0], unread.size() - 1)));
}

} // namespace ti
