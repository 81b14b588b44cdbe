#include "core/meaning/targets/annotations.hpp"

#include "core/meaning/kinds/kind_guess.hpp"
#include "core/meaning/sample/list_names.hpp"
#include "core/meaning/targets/metadata_annotations.hpp"
#include "core/meaning/targets/table_targets.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

/// The number of objects in each image, according to an entry that has a row for each object.
struct ObjectCounts {
    const LinkedEntry* linked;
    std::vector<Index> counts;
};

/// Whether the ids describe whole images, with one class each or with a flag for every class.
bool describesWholeImages(const LinkedEntry& linked, const std::vector<std::vector<Index>>& ids) {
    const auto isOneOrFlags = [](const std::vector<Index>& own) {
        return own.size() == 1 || std::ranges::all_of(own, [](Index id) { return id == 0 || id == 1; });
    };
    return linked.split == LinkedEntry::Split::FirstAxis && std::ranges::all_of(ids, isOneOrFlags);
}

class AnnotationReader {
public:
    AnnotationReader(const Sample& sample, const SampleImages& shown, const Control& control)
        : m_sample(sample), m_images(shown.images), m_view(m_images.images()),
          m_links(linkEntries(sample, shown, control)) {}

    Annotations run() {
        m_out.classNames = m_images.choices.classNames;
        m_out.miscounts = m_links.miscounts;
        readSizes();
        for (const LinkedEntry& linked : m_links.entries)
            addRelated(linked, read(linked));
        assignClasses();
        compareCounts();
        addMetadata(m_out, m_sample.source().metadata(), m_links, m_view.items());
        return std::move(m_out);
    }

private:
    [[nodiscard]] bool hasOneItemEach() const { return m_view.items() == m_links.batchSize; }

    /// Reads a tensor of two positive whole numbers as a height and a width.
    [[nodiscard]] static std::optional<Sides> sidesIn(const Tensor& part) {
        const std::vector<double> values = part.size() == 2 ? part.values() : std::vector<double>{};
        if (values.empty() || !areWhole(values) || std::ranges::min(values) <= 0)
            return std::nullopt;
        return Sides{values[1], values[0]};
    }

    void readSizes() {
        if (m_links.entries.empty() || !hasOneItemEach())
            return;
        for (Index item = 0; item < m_view.items(); ++item)
            m_out.frames.push_back(
                {static_cast<double>(m_view.item(item).width()), static_cast<double>(m_view.item(item).height())});
        m_out.sourceSizes.resize(m_out.frames.size());
        for (const LinkedEntry& linked : m_links.entries) {
            for (std::size_t item = 0; item < linked.parts.size() && linked.clues.isCalled({"size", "shape"}); ++item) {
                const std::optional<Sides> sides = sidesIn(linked.parts[item].tensor);
                Sides& frame = m_out.frames[item];
                if (linked.clues.says({"orig", "ori", "original"}))
                    m_out.sourceSizes[item] = sides;
                // DETR's own targets give the size before padding, which their boxes are normalized by.
                else if (sides && linked.split == LinkedEntry::Split::ListMembers && sides->width <= frame.width &&
                         sides->height <= frame.height)
                    frame = *sides;
            }
        }
    }

    void countObjects(const LinkedEntry& linked, int axesPerObject) {
        ObjectCounts counted{&linked, {}};
        for (const LinkedEntry::Part& part : linked.parts)
            counted.counts.push_back(objectsIn(part.tensor, axesPerObject));
        m_objects.push_back(std::move(counted));
    }

    std::optional<Kind> readGeometry(const LinkedEntry& linked) {
        if (std::optional<BoxSet> boxes = boxesIn(linked, m_out.frames, m_images.choices.boxFormat)) {
            m_out.boxes.push_back(std::move(*boxes));
            countObjects(linked, 1);
            return Kind::Boxes;
        }
        if (std::optional<KeypointSet> keypoints = keypointsIn(linked, m_out.frames)) {
            m_out.keypoints.push_back(std::move(*keypoints));
            if (linked.parts[0].tensor.rank() == 3)
                countObjects(linked, 2);
            return Kind::Keypoints;
        }
        return std::nullopt;
    }

    Kind read(const LinkedEntry& linked) {
        if (const std::optional<Kind> geometry = hasOneItemEach() ? readGeometry(linked) : std::nullopt)
            return *geometry;
        if (std::optional<MaskSet> masks = MaskSet::of(linked, m_images)) {
            if (masks->type() == MaskSet::Type::Instances && linked.split != LinkedEntry::Split::FirstAxis)
                countObjects(linked, 2);
            if (!linked.clues.namesPadding())
                m_out.masks.push_back(std::move(*masks));
            return Kind::Labels;
        }
        if (const std::optional<std::vector<Index>> best = bestClassesIn(linked);
            best && isFloat(linked.parts[0].tensor.dtype())) {
            if (m_out.classes.empty())
                setClasses(*best);
            return Kind::Scores;
        }
        if (auto ids = classIdsIn(linked)) {
            m_classIds.emplace_back(&linked, std::move(*ids));
            return Kind::ClassIds;
        }
        const Tensor& part = linked.parts[0].tensor;
        const ImageView view = viewOf(part, Layout::None);
        if (part.rank() < 2 || part.size() == 0 || std::min(view.width(), view.height()) < kSmallestImage ||
            view.bounds() != m_view.item(0).bounds())
            return Kind::Other;
        return view.channels() == 3 && looksLikePhoto(view.item(0)) ? Kind::Photo : Kind::Map;
    }

    void addRelated(const LinkedEntry& linked, Kind kind) {
        const std::optional<BoxReading> boxes =
            kind == Kind::Boxes ? std::optional(m_out.boxes.back().reading) : std::nullopt;
        RelatedEntry related{linked.name, {}, kind, boxes};
        for (const LinkedEntry::Part& part : linked.parts)
            if (related.keys.empty() || related.keys.back() != part.entry->name)
                related.keys.push_back(part.entry->name);
        m_out.related.push_back(std::move(related));
    }

    /// Sets the class of every item, given a class for each image, clip or volume.
    void setClasses(const std::vector<Index>& perImage) { m_out.classes = forEachItem(perImage, m_view.items()); }

    /// The class ids for this entry's objects: those whose name has the same `objectGroupOf`, or else the sample's only
    /// class ids.
    [[nodiscard]] const std::pair<const LinkedEntry*, std::vector<std::vector<Index>>>*
    classIdsFor(const std::string& key) const {
        for (const auto& ids : m_classIds)
            if (objectGroupOf(ids.first->parts[0].entry->name) == objectGroupOf(key))
                return &ids;
        return m_classIds.size() == 1 ? m_classIds.data() : nullptr;
    }

    void assignClasses() {
        for (BoxSet& set : m_out.boxes) {
            const auto* ids = classIdsFor(set.keys[0]);
            for (std::size_t item = 0; ids != nullptr && item < set.rows.size(); ++item) {
                const std::vector<Index>& own = ids->second[item];
                if (!set.classes[item].empty() || set.rows[item].empty() || set.rows[item].back() >= std::ssize(own))
                    continue;
                for (const Index row : set.rows[item])
                    set.classes[item].push_back(own[row]);
            }
        }
        for (MaskSet& masks : m_out.masks)
            if (const auto* ids = classIdsFor(masks.keyOf(0));
                ids != nullptr && masks.type() == MaskSet::Type::Instances && hasOneItemEach())
                masks.classes = ids->second;
        for (const auto& [linked, ids] : m_classIds) {
            const bool oneEach =
                std::ranges::all_of(ids, [](const std::vector<Index>& own) { return own.size() == 1; });
            if (!oneEach || (!m_objects.empty() && linked->split != LinkedEntry::Split::FirstAxis))
                continue;
            std::vector<Index> classes;
            for (const std::vector<Index>& own : ids)
                classes.push_back(own[0]);
            setClasses(classes);
            return;
        }
    }

    void compareCounts() {
        for (const auto& [linked, ids] : m_classIds)
            if (linked->clues.namesClasses() && linked->parts[0].tensor.rank() > 0 && !m_objects.empty() &&
                !describesWholeImages(*linked, ids))
                countObjects(*linked, 0);
        std::map<std::string, const ObjectCounts*> firstOfGroup;
        for (const ObjectCounts& other : m_objects) {
            if (other.linked->clues.isUnnamed())
                continue;
            const ObjectCounts& first =
                *firstOfGroup.try_emplace(objectGroupOf(other.linked->name), &other).first->second;
            for (Index item = 0; item < std::ssize(first.counts); ++item)
                if (first.counts[item] != other.counts[item])
                    m_out.miscounts.push_back({other.linked->parts[item].entry->name, other.counts[item],
                                               first.linked->parts[item].entry->name, first.counts[item], item});
        }
    }

    const Sample& m_sample;
    const InterpretedTensor& m_images;
    ImageView m_view;
    EntryLinks m_links;
    std::vector<std::pair<const LinkedEntry*, std::vector<std::vector<Index>>>> m_classIds;
    std::vector<ObjectCounts> m_objects;
    Annotations m_out;
};

/// Reads boxes that come without an image. They have a format, but no image bounds to be checked against.
Annotations annotationsOfLoneBoxes(const Sample& sample, const InterpretedTensor& boxes) {
    if (boxes.tensor.rank() == 0 || boxes.tensor.shape.back() != 4)
        return {};
    const Tensor rows =
        boxes.tensor.holding(boxes.tensor.contiguous().bytes, boxes.tensor.encoding, {boxes.tensor.size() / 4, 4});
    const LinkedEntry linked{LinkedEntry::Split::SingleImage,
                             Clues(sample.main().name + " " + sample.main().description + " boxes"),
                             {{&sample.main(), rows}},
                             sample.main().name};
    std::optional<BoxSet> set = boxesIn(linked, {kBoundlessImage}, boxes.choices.boxFormat);
    if (set && set->reading.format.normalized)
        set = boxesIn(linked, {kUsualImage}, boxes.choices.boxFormat);
    if (!set)
        return {};
    set->named = boxes.meaning.kind.basis == Basis::Chosen || Clues(sample.main()).namesBoxes();
    return {.boxes = {std::move(*set)}};
}

} // namespace

Annotations Annotations::of(const Sample& sample, const SampleImages& shown, const Control& control) {
    const InterpretedTensor& images = shown.images;
    if (images.meaning.is(Kind::Boxes))
        return annotationsOfLoneBoxes(sample, images);
    const ImageView view = viewOf(images.tensor, images.axes());
    const bool canHaveThem = images.meaning.isAmong(kPhotographs | kMeasurements) && images.tensor.size() > 0 &&
                             std::min(view.width(), view.height()) >= kSmallestImage;
    if (!canHaveThem || sample.source().holdsImages() ||
        (sample.entries().size() == 1 && sample.source().metadata().empty()))
        return {.classNames = images.choices.classNames};
    return AnnotationReader(sample, shown, control).run();
}

Rect Annotations::areaUnder(const MaskSet& set, Index item, const Rect& image) const {
    const Rect own = set.planesOf(item).bounds();
    const Sides maskSize{static_cast<double>(own.width), static_cast<double>(own.height)};
    return !frames.empty() && frames[item] == maskSize ? own : image;
}

bool Annotations::hasOverlay() const {
    const bool hasFigures = !boxes.empty() || !keypoints.empty();
    return (!frames.empty() && hasFigures) || std::ranges::any_of(masks, &MaskSet::isDrawn);
}

std::string classTitle(Index id, const ClassNames* names) {
    return names != nullptr && names->contains(id) ? names->at(id) : std::to_string(id);
}

} // namespace ti
