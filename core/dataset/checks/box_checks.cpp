#include "core/dataset/checks/box_checks.hpp"

#include "core/base/number_text.hpp"
#include "core/meaning/detections/detections.hpp"
#include "core/meaning/targets/box_reading.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

bool misfits(const Corners& box, Sides frame) {
    return box.isCrossed() || box.leaves(frame);
}

std::string boxText(const LabelledObject& object) {
    return numbersText(std::vector<double>(object.numbers.begin(), object.numbers.end()), 4);
}

/// Whether the item's boxes are in pixels where they should run from 0 to 1, or the reverse.
bool hasOtherUnits(const DatasetItem& item, BoxFormat stated) {
    const auto isSmall = [&](const LabelledObject& object) {
        return std::ranges::max(object.numbers) <= (stated.normalized ? kLargestNormalized : 1);
    };
    const auto hasSize = [](const LabelledObject& object) { return object.numbers[2] > 0 && object.numbers[3] > 0; };
    if (stated.normalized)
        return !item.objects.empty() && std::ranges::none_of(item.objects, isSmall);
    return std::ranges::all_of(item.objects, isSmall) && std::ranges::any_of(item.objects, hasSize);
}

class BoxChecker {
public:
    BoxChecker(const Dataset& dataset, const FrameOfItem& frameOf, DefectLog& log)
        : m_dataset(dataset), m_stated(dataset.boxFormat.value()), m_frameOf(frameOf), m_log(log) {}

    void checkSplit(std::int32_t split, const Control& control) {
        std::vector<std::pair<Index, Sides>> framed;
        for (Index item = 0; item < std::ssize(m_dataset.items); ++item) {
            const std::optional<Sides> frame = m_dataset.items[item].split == split ? m_frameOf(item) : std::nullopt;
            if (frame && hasOtherUnits(m_dataset.items[item], m_stated))
                report(Defect::BoxFormat, item, m_dataset.items[item].objects[0],
                       m_stated.normalized ? "is in pixels, and not from 0 to 1"
                                           : "runs from 0 to 1, and is not in pixels");
            else if (frame)
                framed.emplace_back(item, *frame);
        }
        const std::optional<BoxFormat> fitting = otherFormatOf(framed);
        for (const auto& [item, frame] : framed) {
            control.throwIfCancelled();
            if (fitting)
                reportFormat(item, frame, *fitting);
            else
                checkItem(item, frame);
        }
    }

private:
    void report(Defect defect, Index item, const LabelledObject& object, std::string_view what) {
        m_log.add(defect, {item, fmt::format("the box {} {}", boxText(object), what),
                           m_dataset.labelFileOf(m_dataset.items[item]), object.line, AuditCase::kNone,
                           &object - m_dataset.items[item].objects.data()});
    }

    /// A format in which next to no box is invalid, if many are in the layout's own.
    [[nodiscard]] std::optional<BoxFormat> otherFormatOf(const std::vector<std::pair<Index, Sides>>& framed) const {
        constexpr Index kFewestMisfits = 3;
        constexpr Index kBoxesPerMisfit = 25;
        constexpr Index kMisfitsPerOneLeft = 20;
        const auto misfitsIn = [&](BoxFormat format) {
            Index count = 0;
            for (const auto& [item, frame] : framed)
                for (const LabelledObject& object : m_dataset.items[item].objects)
                    count += misfits(object.corners(format, frame), frame) ? 1 : 0;
            return count;
        };
        Index boxes = 0;
        for (const auto& [item, frame] : framed)
            boxes += std::ssize(m_dataset.items[item].objects);
        const Index asStated = misfitsIn(m_stated);
        if (asStated < kFewestMisfits || kBoxesPerMisfit * asStated < boxes)
            return std::nullopt;
        for (const BoxForm form : kBoxForms)
            if (const BoxFormat other{form, m_stated.normalized}; kMisfitsPerOneLeft * misfitsIn(other) <= asStated)
                return other;
        return std::nullopt;
    }

    void reportFormat(Index item, Sides frame, BoxFormat fitting) {
        const std::vector<LabelledObject>& objects = m_dataset.items[item].objects;
        const auto found = std::ranges::find_if(
            objects, [&](const LabelledObject& object) { return misfits(object.corners(m_stated, frame), frame); });
        if (found != objects.end())
            report(Defect::BoxFormat, item, *found,
                   fmt::format("is invalid as {}, and the split's boxes are valid as {}", m_stated.title(),
                               fitting.title()));
    }

    void checkItem(Index item, Sides frame) {
        std::vector<std::pair<Corners, const LabelledObject*>> sound;
        for (const LabelledObject& object : m_dataset.items[item].objects) {
            const Corners box = object.corners(m_stated, frame);
            if (box.isCrossed())
                report(Defect::InvertedBox, item, object, "is inside out");
            else if (box.isEmpty())
                report(Defect::EmptyBox, item, object, "has no width or no height");
            else if (box.leaves(frame))
                reportOutside(item, object, box, frame);
            else if (object.isCrowd == 0)
                sound.emplace_back(box, &object);
        }
        reportDoubles(item, std::move(sound));
    }

    void reportOutside(Index item, const LabelledObject& object, const Corners& box, Sides frame) {
        const double x = (box.left + box.right) / 2;
        const double y = (box.top + box.bottom) / 2;
        const bool hasCentreInside = !Corners{x, y, x, y}.leaves(frame);
        report(hasCentreInside ? Defect::BoxOverEdge : Defect::BoxOutside, item, object,
               fmt::format("leaves the image of {} by {}", frame.width, frame.height));
    }

    void reportDoubles(Index item, std::vector<std::pair<Corners, const LabelledObject*>> boxes) {
        constexpr double kLeastOverlap = 0.95;
        std::ranges::sort(boxes, {}, [](const auto& one) { return one.first.left; });
        for (auto one = boxes.begin(); one != boxes.end(); ++one) {
            const double furthest = one->first.left + (1 - kLeastOverlap) * one->first.width();
            for (auto other = one + 1; other != boxes.end() && other->first.left <= furthest; ++other) {
                if (one->second->classId != other->second->classId ||
                    intersectionOverUnion(one->first, other->first) < kLeastOverlap)
                    continue;
                report(Defect::DuplicateBox, item, *std::max(one->second, other->second),
                       "repeats an earlier box of its class");
                break;
            }
        }
    }

    const Dataset& m_dataset;
    BoxFormat m_stated;
    const FrameOfItem& m_frameOf;
    DefectLog& m_log;
};

} // namespace

void checkBoxes(const Dataset& dataset, const FrameOfItem& frameOf, DefectLog& log, const Control& control) {
    for (std::int32_t split = 0; dataset.boxFormat && split < std::ssize(dataset.splits); ++split)
        BoxChecker(dataset, frameOf, log).checkSplit(split, control);
}

std::vector<BoxNumbers> sampleOfBoxes(const Dataset& dataset, const FrameOfItem& frameOf) {
    constexpr Index kSampled = 2000;
    Index total = 0;
    for (const DatasetItem& item : dataset.items)
        total += std::ssize(item.objects);
    const Index step = ceilDiv(total, kSampled);
    std::vector<BoxNumbers> sample;
    Index number = 0;
    for (Index item = 0; item < std::ssize(dataset.items); ++item)
        for (const LabelledObject& object : dataset.items[item].objects)
            if (const std::optional<Sides> frame = number++ % step == 0 ? frameOf(item) : std::nullopt)
                sample.push_back(
                    object.corners(dataset.boxFormat.value(), *frame).numbers({BoxForm::Cxcywh, true}, *frame));
    return sample;
}

} // namespace ti
