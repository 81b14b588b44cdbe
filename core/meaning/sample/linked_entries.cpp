#include "core/meaning/sample/linked_entries.hpp"

#include "core/base/error.hpp"
#include "core/meaning/kinds/kind_guess.hpp"
#include "core/meaning/sample/list_names.hpp"

#include <cstring>

namespace ti {
namespace {

/// The rows of a flat table that belong to each image.
using RowsByImage = std::vector<std::vector<Index>>;

std::optional<RowsByImage> rowsByIndex(std::span<const double> indices, Index batchSize) {
    RowsByImage rows(batchSize);
    if (!areWhole(indices))
        return std::nullopt;
    for (Index row = 0; row < std::ssize(indices); ++row) {
        if (indices[row] < 0 || indices[row] >= static_cast<double>(batchSize))
            return std::nullopt;
        rows[static_cast<std::size_t>(indices[row])].push_back(row);
    }
    return rows;
}

/// Selects rows of a table. They are copied only if they are not consecutive.
Tensor gatheredRows(const Tensor& table, const std::vector<Index>& rows) {
    if (rows.empty() || rows.back() - rows.front() + 1 == std::ssize(rows))
        return table.rows(rows.empty() ? 0 : rows.front(), std::ssize(rows));
    Shape shape = table.shape;
    shape[0] = std::ssize(rows);
    const Buffer buffer(byteCount(table.dtype(), shape));
    const Index rowBytes = buffer.size() / shape[0];
    for (Index at = 0; at < shape[0] && rowBytes > 0; ++at)
        std::memcpy(buffer.data() + at * rowBytes, table.row(rows[at]).contiguous().first(), rowBytes);
    return table.holding(buffer.bytes(), table.encoding, shape);
}

Index batchSizeOf(const InterpretedTensor& images) {
    const int batch = images.axes().find(AxisRole::Batch);
    if (!images.members.empty())
        return std::ssize(images.members);
    return batch < 0 ? 1 : images.tensor.shape[batch];
}

class TargetLinker {
public:
    TargetLinker(const Sample& sample, const SampleImages& shown, const Control& control)
        : m_sample(sample), m_shown(shown), m_control(control) {
        m_result.batchSize = batchSizeOf(shown.images);
        m_isBatch = !shown.images.members.empty() || shown.images.axes().find(AxisRole::Batch) >= 0;
        m_list = listAround(sample.main(), sample.source());
        if (!m_list.empty() && shown.entries.size() == 1)
            m_result.member = std::ranges::find(m_list, &sample.main()) - m_list.begin();
        m_taken.insert(m_list.begin(), m_list.end());
        m_taken.insert(&sample.main());
    }

    EntryLinks run() {
        findLists();
        findBatchIndex();
        for (const Entry& entry : m_sample.entries()) {
            m_control.throwIfCancelled();
            if (!entry.problem.empty() || entry.partOfAnother || !m_taken.insert(&entry).second)
                continue;
            try {
                if (!linkMembers(entry) && !m_result.member && !linkTable(entry))
                    m_unlinked.push_back(&entry);
            } catch (const InputError&) { // NOLINT(bugprone-empty-catch): inspecting the sample reports it.
            }
        }
        noteUnlinkedCounts();
        return std::move(m_result);
    }

private:
    /// How many members a list must have to match the images one to one.
    [[nodiscard]] Index listLength() const { return m_result.member ? std::ssize(m_list) : m_result.batchSize; }

    [[nodiscard]] Tensor load(const Entry& entry) const { return m_sample.tensor(entry, m_control); }

    void findLists() {
        for (const Entry& entry : m_sample.entries())
            for (const ListPlace& place : listPlacesOf(entry.name))
                m_lists[place.pattern][place.member] = &entry;
        // A tuple of an image and its target does not count as a list, nor does a tuple of a batch and its labels.
        std::erase_if(m_lists, [&](const auto& list) {
            const Entry& first = *list.second.begin()->second;
            return std::ranges::any_of(list.second, [&](const auto& member) {
                const Entry& entry = *member.second;
                // An empty list of boxes often loses its last axis.
                const bool alike = entry.shape.size() == first.shape.size() ||
                                   elementCount(entry.shape) * std::min<Index>(elementCount(first.shape), 1) == 0;
                return m_taken.contains(&entry) || !alike || !entry.problem.empty();
            });
        });
    }

    void findBatchIndex() {
        for (const Entry& entry : m_isBatch ? std::span(m_sample.entries()) : std::span<const Entry>()) {
            const bool column = entry.shape.size() == 1 || (entry.shape.size() == 2 && entry.shape[1] == 1);
            if (!column || !entry.problem.empty())
                continue;
            if (const Clues clues(entry);
                clues.says({"batch"}) && clues.says({"idx", "index", "ind", "indice", "id"})) {
                const std::optional<Tensor> indices = m_sample.tensorIfReadable(entry, m_control);
                m_indexedRows = indices ? rowsByIndex(indices->values(), m_result.batchSize) : std::nullopt;
                m_index = m_indexedRows ? &entry : nullptr;
                return;
            }
        }
    }

    bool linkMembers(const Entry& entry) {
        const Clues clues(entry);
        for (const ListPlace& place :
             m_isBatch || m_result.member ? listPlacesOf(entry.name) : std::vector<ListPlace>{}) {
            const auto found = m_lists.find(place.pattern);
            if (found == m_lists.end())
                continue;
            const std::map<Index, const Entry*>& members = found->second;
            const bool pairsUp = std::ssize(members) == listLength() && members.rbegin()->first == listLength() - 1;
            // The number in "1.boxes" may be a position in a tuple, and not the index of an image.
            if (!pairsUp && (!clues.namesBoxes() || members.size() == 1))
                continue;
            for (const auto& member : members)
                m_taken.insert(member.second);
            if (pairsUp)
                addMembers(members, {.split = LinkedEntry::Split::ListMembers, .clues = clues, .name = place.pattern});
            else if (!m_shown.areAssembled())
                m_result.miscounts.push_back({place.pattern, std::ssize(members), "", listLength()});
            return true;
        }
        return false;
    }

    void addMembers(const std::map<Index, const Entry*>& members, LinkedEntry linked) {
        for (const auto& [number, member] : members)
            if (m_result.member.value_or(number) == number)
                linked.parts.push_back({member, load(*member)});
        m_result.entries.push_back(std::move(linked));
    }

    /// YOLOv5's targets and a detector's proposals have the batch index as their first column, in rising order.
    [[nodiscard]] std::optional<RowsByImage> rowsByFirstColumn(const Entry& entry, const Clues& clues) const {
        if (!m_isBatch || entry.shape.size() != 2)
            return std::nullopt;
        const bool areProposals = entry.shape[1] == 5 && clues.isCalled({"roi"});
        if (entry.shape[1] != 6 && !areProposals)
            return std::nullopt;
        Tensor column = load(entry);
        // One-hot and mixed labels of six classes have a row for each image.
        if (entry.shape[0] == m_result.batchSize && areProbabilities(column.values(), entry.shape[1]))
            return std::nullopt;
        column.shape[1] = 1;
        const std::vector<double> indices = column.values();
        return std::ranges::is_sorted(indices) ? rowsByIndex(indices, m_result.batchSize) : std::nullopt;
    }

    /// Whether the entry is in a list of targets, whose members belong to several images. A plain tuple does not count.
    [[nodiscard]] bool isInLongerList(const Entry& entry) const {
        return std::ranges::any_of(listPlacesOf(entry.name), [this](const ListPlace& place) {
            const auto list = m_lists.find(place.pattern);
            return list != m_lists.end() && list->second.size() > 1 && !place.pattern.ends_with('*');
        });
    }

    bool linkTable(const Entry& entry) {
        LinkedEntry linked{.clues = Clues(entry), .name = entry.name};
        const Index rows = entry.shape.empty() ? -1 : entry.shape[0];
        const bool indexed = m_index != nullptr && rows == m_index->shape[0];
        if (const std::optional<RowsByImage> byImage =
                indexed ? m_indexedRows : rowsByFirstColumn(entry, linked.clues)) {
            Tensor table = load(entry);
            if (!indexed) {
                table.origin += table.size() > 0 ? table.strides[1] : 0;
                --table.shape[1];
            }
            linked.split = LinkedEntry::Split::BatchIndex;
            for (const std::vector<Index>& own : *byImage)
                linked.parts.push_back({&entry, gatheredRows(table, own)});
        } else if (m_isBatch && rows == m_result.batchSize) {
            const Tensor table = load(entry);
            linked.split = LinkedEntry::Split::FirstAxis;
            for (Index image = 0; image < rows; ++image)
                linked.parts.push_back({&entry, table.row(image)});
        } else if (m_result.batchSize == 1 && !isInLongerList(entry)) {
            linked.parts.push_back({&entry, load(entry)});
        } else {
            return false;
        }
        m_result.entries.push_back(std::move(linked));
        return true;
    }

    /// Records count mismatches among the unlinked entries. Only two counts are sure to have to match: that of
    /// per-image labels with the batch size, and that of a table with its batch index.
    void noteUnlinkedCounts() {
        const auto isBoxes = [](const Entry* entry) { return Clues(*entry).namesBoxes(); };
        const bool hasUnlinkedBoxes = std::ranges::any_of(m_unlinked, isBoxes);
        for (const Entry* entry : m_unlinked) {
            // In a pair, an unnamed integer entry beside the images is taken for their labels.
            const Clues clues(*entry);
            const bool isLabelsOfPair = clues.isUnnamed() && m_sample.entries().size() == 2 && !isFloat(entry->dtype);
            const bool classes = clues.namesClasses() || isLabelsOfPair;
            if (entry->shape.empty())
                continue;
            const Index count = entry->shape[0];
            // Several views of each image share one label.
            const bool shared = count > 0 && m_result.batchSize % count == 0;
            if (m_index != nullptr && (classes || isBoxes(entry)))
                m_result.miscounts.push_back({entry->name, count, m_index->name, m_index->shape[0]});
            else if (classes && entry->shape.size() == 1 && !hasUnlinkedBoxes && !shared && !m_shown.areAssembled())
                m_result.miscounts.push_back({entry->name, count, "", m_result.batchSize});
        }
    }

    const Sample& m_sample;
    const SampleImages& m_shown;
    const Control& m_control;
    bool m_isBatch = false;
    std::vector<const Entry*> m_list;
    std::set<const Entry*> m_taken;
    std::vector<const Entry*> m_unlinked;
    std::map<std::string, std::map<Index, const Entry*>> m_lists;
    const Entry* m_index = nullptr;
    std::optional<RowsByImage> m_indexedRows;
    EntryLinks m_result;
};

} // namespace

EntryLinks linkEntries(const Sample& sample, const SampleImages& shown, const Control& control) {
    return TargetLinker(sample, shown, control).run();
}

} // namespace ti
