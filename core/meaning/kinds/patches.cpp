#include "core/meaning/kinds/patches.hpp"

#include "core/meaning/texture.hpp"
#include "core/tensor/sequence.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// Smaller patches have too few pixel rows to be recognized.
constexpr Index kSmallestPatch = 7;
constexpr Index kPatchSamples = 512;

/// Where the pixels of a square patch lie within its row, in elements.
struct PatchLayout {
    Index channels;
    Index frames; ///< Qwen2-VL holds two frames in each patch, and a still image twice.
    Index side;
    bool interleaved;

    [[nodiscard]] Index columnStep() const { return interleaved ? channels : 1; }
    [[nodiscard]] Index rowStep() const { return side * columnStep(); }
    [[nodiscard]] Index channelStep() const { return interleaved ? 1 : frames * side * side; }
};

/// A table whose rows are patches.
struct PatchRows {
    Tensor table;
    PatchLayout layout;

    [[nodiscard]] double at(Index row, Index c, Index y, Index x) const {
        return table.at(std::array{row, c * layout.channelStep() + y * layout.rowStep() + x * layout.columnStep()});
    }
    /// The mean absolute difference between pixels at this offset within a patch.
    [[nodiscard]] double gap(Index down, Index across) const {
        double sum = 0;
        for (Index number = 0; number < kPatchSamples; ++number) {
            const Index row = scatter(number, table.shape[0]);
            const Index c = number % layout.channels;
            const Index y = scatter(number + kPatchSamples, layout.side - down);
            const Index x = scatter(number + 2 * kPatchSamples, layout.side - across);
            sum += finiteGap(at(row, c, y, x), at(row, c, y + down, x + across));
        }
        return sum / kPatchSamples;
    }
    /// The mean absolute difference between the same pixel of one row and of the next.
    [[nodiscard]] double gapBetweenRows() const {
        double sum = 0;
        for (Index number = 0; number < kPatchSamples; ++number) {
            const Index row = scatter(number, table.shape[0] - 1);
            const Index column = scatter(number + kPatchSamples, table.shape[1]);
            sum += finiteGap(table.at(std::array{row, column}), table.at(std::array{row + 1, column}));
        }
        return sum / kPatchSamples;
    }
};

/// A grid, whose patches may be listed in square blocks.
struct PatchOrder {
    PatchGrid grid;
    Index block = 1;

    [[nodiscard]] bool isPossible() const { return grid.down % block == 0 && grid.across % block == 0; }
    [[nodiscard]] Index rowOf(Index down, Index across) const {
        return (down / block * (grid.across / block) + across / block) * block * block + down % block * block +
               across % block;
    }
};

std::vector<PatchLayout> layoutsOfLength(Index length) {
    std::vector<PatchLayout> layouts;
    for (const PatchLayout& kind : {PatchLayout{3, 1, 0, false}, PatchLayout{3, 1, 0, true},
                                    PatchLayout{3, 2, 0, false}, PatchLayout{1, 1, 0, false}}) {
        const Index planes = kind.channels * kind.frames;
        const Index side = std::llround(std::sqrt(static_cast<double>(length) / static_cast<double>(planes)));
        if (side >= kSmallestPatch && planes * side * side == length)
            layouts.push_back({kind.channels, kind.frames, side, kind.interleaved});
    }
    return layouts;
}

/// Finds the layout in which the rows are square patches. In a patch, a pixel is more like the one below it than like
/// the one half a patch to its right, though the former is twice as far off in memory. In a row of an ordinary image it
/// is the other way round, and the next row is nearer still. In embeddings all differences are the same.
std::optional<PatchRows> asPatches(const Tensor& table, bool isKnown) {
    // The ratio of near to far differences is 0.3 to 0.7 for patches of photos, and 1 +- 0.07 for noise.
    constexpr double kClearlyNearer = 0.75;
    // In a table that is nearly all one value, such as a mask, those differences are a matter of chance.
    constexpr double kMostFlat = 0.9;
    if (!isKnown && table.shape[1] > 1 && flatShareOf(viewOf(table, Layout::HW), 0) > kMostFlat)
        return std::nullopt;
    std::optional<PatchRows> best;
    double bestGap = kInfinity;
    for (const PatchLayout& layout : layoutsOfLength(table.shape[1])) {
        const PatchRows rows{table, layout};
        const double below = rows.gap(1, 0);
        const double beside = rows.gap(0, 1);
        const double halfRowAlong = rows.gap(0, layout.side / 2);
        const bool isPatch =
            (below + beside) / 2 < kClearlyNearer * (halfRowAlong + rows.gap(layout.side / 2, 0)) / 2 &&
            below < kClearlyNearer * halfRowAlong && (table.shape[0] == 1 || below < rows.gapBetweenRows());
        if ((isKnown || isPatch) && below + beside < bestGap) {
            bestGap = below + beside;
            best = rows;
        }
    }
    return best;
}

/// The mean absolute difference across the horizontal or the vertical seams between patches, whichever is larger.
double seamGapOf(const PatchRows& rows, const PatchOrder& order) {
    const auto [frames, down, across] = order.grid;
    const Index last = rows.layout.side - 1;
    double below = 0;
    double beside = 0;
    for (Index number = 0; number < kPatchSamples; ++number) {
        const Index c = number % rows.layout.channels;
        const Index along = scatter(number, rows.layout.side);
        const auto pick = [&](Index salt, Index size) { return scatter(number + salt * kPatchSamples, size); };
        if (down > 1) {
            const Index y = pick(1, down - 1);
            const Index x = pick(2, across);
            below += finiteGap(rows.at(order.rowOf(y, x), c, last, along), rows.at(order.rowOf(y + 1, x), c, 0, along));
        }
        if (across > 1) {
            const Index y = pick(1, down);
            const Index x = pick(2, across - 1);
            beside +=
                finiteGap(rows.at(order.rowOf(y, x), c, along, last), rows.at(order.rowOf(y, x + 1), c, along, 0));
        }
    }
    return std::max(below, beside) / kPatchSamples;
}

/// The order with the least visible seams among these grids, each tried with and without blocks of 2x2 patches.
PatchOrder smoothestOrder(const PatchRows& rows, const std::vector<PatchGrid>& grids) {
    std::vector<PatchOrder> orders;
    for (const PatchGrid& grid : grids)
        for (const Index block : {1, 2})
            if (const PatchOrder order{grid, block}; order.isPossible())
                orders.push_back(order);
    return std::ranges::min(orders, {}, [&](const PatchOrder& order) { return seamGapOf(rows, order); });
}

/// The order in which the patches join seamlessly; nothing if each row is a separate image.
std::optional<PatchOrder> guessOrder(const PatchRows& rows) {
    // Pixels across a correct seam differ like any other neighbours, give or take JPEG's block artefacts.
    constexpr double kSeamless = 1.8;
    const Index count = rows.table.shape[0];
    std::vector<PatchGrid> grids;
    for (Index across = 2; 2 * across <= count; ++across)
        if (count % across == 0)
            grids.push_back({1, count / across, across});
    // Digits on a plain background would join in any order. They are grey, and no model cuts grey images into patches.
    if (grids.empty() || rows.layout.channels == 1)
        return std::nullopt;
    const PatchOrder order = smoothestOrder(rows, grids);
    const bool seamless = seamGapOf(rows, order) < kSeamless * std::max(rows.gap(1, 0), rows.gap(0, 1));
    return seamless ? std::optional(order) : std::nullopt;
}

/// Appends each frame as CHW.
void assemble(const PatchRows& rows, const PatchOrder& order, std::vector<Tensor>& images) {
    const auto [frames, down, across] = order.grid;
    const PatchLayout& layout = rows.layout;
    const Index block = order.block;
    const Index row = rows.table.strides[0];
    const Index element = rows.table.strides[1];
    for (Index frame = 0; frame < (frames == 1 ? 1 : frames * layout.frames); ++frame) {
        Tensor pixels = rows.table.rows(frame / layout.frames * down * across, down * across);
        pixels.origin += frame % layout.frames * layout.side * layout.side * element;
        pixels.shape = {layout.channels, down / block, block, layout.side, across / block, block, layout.side};
        pixels.strides = {layout.channelStep() * element, across * block * row, block * row,
                          layout.rowStep() * element,     block * block * row,  row,
                          layout.columnStep() * element};
        images.push_back(pixels.holding(pixels.contiguous().bytes, pixels.encoding,
                                        {layout.channels, down * layout.side, across * layout.side}));
    }
}

/// Views each row as one image of an NCHW batch, without copying.
Tensor unflattened(const PatchRows& rows) {
    const PatchLayout& layout = rows.layout;
    const Index element = rows.table.strides[1];
    Tensor batch = rows.table;
    batch.shape = {batch.shape[0], layout.channels, layout.side, layout.side};
    batch.strides = {batch.strides[0], layout.channelStep() * element, layout.rowStep() * element,
                     layout.columnStep() * element};
    return batch;
}

/// The rows of each image, with its grid; empty if the grids do not fit the tensor.
std::vector<std::pair<Tensor, PatchGrid>> rowsByGrid(const Tensor& tensor, const std::vector<PatchGrid>& grids) {
    std::vector<std::pair<Tensor, PatchGrid>> parts;
    Index used = 0;
    for (const PatchGrid& grid : grids) {
        // With a batch axis each image's rows are padded to one count, and without one they follow each other.
        if (tensor.rank() == 3 && std::ssize(grids) == tensor.shape[0] && grid.count() <= tensor.shape[1])
            parts.emplace_back(tensor.row(std::ssize(parts)).rows(0, grid.count()), grid);
        else if (tensor.rank() == 2 && grid.count() <= tensor.shape[0] - used)
            parts.emplace_back(tensor.rows(std::exchange(used, used + grid.count()), grid.count()), grid);
        else
            return {};
    }
    return parts;
}

struct Assembly {
    std::vector<Tensor> images; ///< Empty if the rows hold none.
    PatchLayout layout{};
};

/// Names the layout of the rows, since the assembled images look right in any layout but a model takes only one.
std::string rowsNote(const PatchLayout& layout) {
    const std::string_view order = layout.interleaved ? ", with the channels last" : ", with the channels first";
    return fmt::format("Each row is read as {0} by {0} pixels{1}.", layout.side, layout.channels > 1 ? order : "");
}

Assembly imagesByGrid(const Tensor& tensor, const std::vector<PatchGrid>& grids) {
    const auto parts = rowsByGrid(tensor, grids);
    if (parts.empty())
        return {};
    // All images have the same patch layout, and the largest image shows it best.
    const auto [table, grid] = std::ranges::max(parts, {}, [](const auto& part) { return part.second.count(); });
    const std::optional<PatchRows> rows = asPatches(table, true);
    if (!rows)
        return {};
    const Index block = smoothestOrder(*rows, {grid}).block;
    std::vector<Tensor> images;
    for (const auto& [own, ownGrid] : parts)
        assemble({own, rows->layout}, {ownGrid, PatchOrder{ownGrid, block}.isPossible() ? block : 1}, images);
    return {images, rows->layout};
}

Assembly imagesByValues(const Tensor& tensor, bool isKnown) {
    Tensor table = tensor.rank() == 3 ? tensor.row(0) : tensor;
    if (tensor.rank() == 1) {
        table.shape.insert(table.shape.begin(), 1);
        table.strides.insert(table.strides.begin(), 0);
    }
    const std::optional<PatchRows> rows = asPatches(table, isKnown);
    if (!rows)
        return {};
    const std::optional<PatchOrder> order = guessOrder(*rows);
    if (!order)
        return tensor.rank() == 3 && tensor.shape[0] > 1 ? Assembly{} : Assembly{{unflattened(*rows)}, rows->layout};
    std::vector<Tensor> images;
    for (Index item = 0; item < (tensor.rank() == 3 ? tensor.shape[0] : 1); ++item)
        assemble({tensor.rank() == 3 ? tensor.row(item) : table, rows->layout}, *order, images);
    return {images, rows->layout};
}

} // namespace

std::optional<InterpretedTensor> assembledPatches(const InterpretedTensor& plain, const std::vector<PatchGrid>& grids) {
    const Tensor& tensor = plain.tensor;
    if (tensor.rank() == 0 || tensor.rank() > 3 || tensor.size() == 0 || tensor.imageFile)
        return std::nullopt;
    Assembly assembly = imagesByGrid(tensor, grids);
    const bool declared = !assembly.images.empty();
    const bool chosen = plain.choices.kind == Kind::Patches;
    if (!declared)
        assembly = imagesByValues(tensor, chosen);
    std::vector<Tensor>& images = assembly.images;
    if (images.empty())
        return std::nullopt;

    const Choices choices{.layout = layoutOf(MemoryOrder::Planar, images[0].rank() == 4),
                          .order = plain.choices.order,
                          .recipe = plain.choices.recipe};
    InterpretedTensor assembled = InterpretedTensor::of(images[0], choices);
    assembled.choices = plain.choices;
    assembled.tensor.notes = tensor.notes;
    assembled.tensor.notes.push_back(rowsNote(assembly.layout));
    assembled.meaning.axes.basis = Basis::Inferred;
    assembled.meaning.kind = {Kind::Patches, declared ? Basis::Declared : Basis::Inferred};
    if (chosen)
        assembled.meaning.kind.basis = Basis::Chosen;
    if (images.size() > 1)
        assembled.members = std::move(images);
    return assembled;
}

} // namespace ti
