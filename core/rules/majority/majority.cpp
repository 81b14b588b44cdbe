#include "core/rules/majority/majority.hpp"

#include <algorithm>

namespace ti {
namespace {

/// A minority of more than one in five is more likely a second kind of file, such as masks, than a mistake.
constexpr Index kClearPercent = 80;
/// Two or three files can agree by chance.
constexpr Index kFewestAgreeing = 4;

using Voters = std::span<const FileTraits* const>;

/// The value that a clear majority of the voting files have. `vote` returns nothing for a file that shows no value.
/// Those files might all differ, so the winner also needs more than half of all the files.
template <class Vote, class Same = std::equal_to<>>
auto majorityValue(Voters files, const Vote& vote, const Same& same = {}) {
    using Ballot = std::invoke_result_t<Vote, const FileTraits&>;
    std::vector<typename Ballot::value_type> cast;
    for (const FileTraits* file : files)
        if (Ballot ballot = vote(*file))
            cast.push_back(std::move(*ballot));

    // The Boyer-Moore majority vote: only the value that leads at the end can have more than half.
    Ballot leader;
    Index lead = 0;
    for (const auto& value : cast) {
        if (lead == 0)
            leader = value;
        lead += same(value, *leader) ? 1 : -1;
    }
    const Index agreeing = std::ranges::count_if(cast, [&](const auto& value) { return same(value, *leader); });
    const bool wins =
        agreeing >= kFewestAgreeing && isClearlyMost(agreeing, std::ssize(cast)) && 2 * agreeing > std::ssize(files);
    return wins ? leader : Ballot();
}

bool holdsForOverHalf(Voters files, bool FileTraits::*trait) {
    return 2 * std::ranges::count(files, true, trait) > std::ssize(files);
}

/// Height and width are voted on as a pair, since resizing the short side gives most photos one height but any width.
void judgeSidesTogether(Voters files, UsualShape& usual) {
    const int row = usual.axes.row();
    const int column = usual.axes.column();
    const auto sides = majorityValue(files, [&](const FileTraits& file) {
        return std::optional(std::pair(file.form.shape[row], file.form.shape[column]));
    });
    if (!sides)
        usual.sizes[row] = usual.sizes[column] = std::nullopt;
}

std::optional<UsualShape> usualShapeOf(Voters files) {
    const auto rank =
        majorityValue(files, [](const FileTraits& file) { return std::optional(file.form.shape.size()); });
    if (!rank)
        return std::nullopt;
    std::vector<const FileTraits*> alike(files.begin(), files.end());
    std::erase_if(alike, [&](const FileTraits* file) { return file->form.shape.size() != *rank; });

    UsualShape usual{.mayBeBatch = holdsForOverHalf(alike, &FileTraits::mayBeBatch)};
    for (std::size_t axis = 0; axis < *rank; ++axis)
        usual.sizes.push_back(
            majorityValue(alike, [&](const FileTraits& file) { return std::optional(file.form.shape[axis]); }));
    usual.axes =
        majorityValue(alike, [](const FileTraits& file) { return std::optional(file.form.axes); }).value_or(Axes());
    if (usual.axes.hasImages())
        judgeSidesTogether(alike, usual);
    return usual;
}

/// The mean of a custom recipe is estimated separately in each file, so only the step between levels is compared.
bool isSameRecipe(const Recipe& one, const Recipe& other) {
    if (one.isCustom() || other.isCustom())
        return one.scaling.sharesStepWith(other.scaling);
    return one.name == other.name;
}

/// Brightness jitter makes a file look like a custom recipe, so such a file is no evidence against a built-in one.
std::optional<Recipe> listedRecipeOf(const FileTraits& file) {
    return file.recipe && !file.recipe->isCustom() ? file.recipe : std::nullopt;
}

std::optional<Recipe> usualRecipeOf(Voters files) {
    if (std::optional<Recipe> listed = majorityValue(files, listedRecipeOf, isSameRecipe))
        return listed;
    const auto unlistedRecipeOf = [](const FileTraits& file) {
        return listedRecipeOf(file) ? std::nullopt : file.recipe;
    };
    return majorityValue(files, unlistedRecipeOf, isSameRecipe);
}

/// Needs both the votes and the pooled colours. Votes alone would treat a thousand frames of one blue scene as proof,
/// and pooled colours alone would accept a narrow majority.
std::optional<ChannelOrder> usualOrderOf(Voters files) {
    const std::optional<ChannelOrder> voted = majorityValue(files, [](const FileTraits& file) {
        return file.order == ChannelOrder::Unknown ? std::nullopt : std::optional(file.order);
    });
    const auto showsItFirmly = [&](const FileTraits* file) { return file->orderIsFirm && file->order == voted; };
    if (!voted || 2 * std::ranges::count_if(files, showsItFirmly) > std::ssize(files))
        return voted;
    OrderEstimate pooled;
    for (const FileTraits* file : files)
        if (!file->scenes.empty())
            pooled = pooledOrder(pooled, {.scenes = file->scenes});
    const ChannelOrder other = *voted == ChannelOrder::Rgb ? ChannelOrder::Bgr : ChannelOrder::Rgb;
    return pooled.firmlyContradicts(other) ? voted : std::nullopt;
}

bool hasUsualSizes(const Shape& shape, const UsualShape& usual) {
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const Index wanted = usual.sizes[axis].value_or(shape[axis]);
        const bool isShorterBatch = axis == 0 && usual.mayBeBatch && shape[axis] > 0 && shape[axis] < wanted;
        if (shape[axis] != wanted && !isShorterBatch)
            return false;
    }
    return true;
}

} // namespace

bool isClearlyMost(Index count, Index total) {
    return 100 * count >= kClearPercent * total;
}

bool UsualShape::fits(const Shape& shape) const {
    if (shape.size() != sizes.size())
        return false;
    Shape transposed = shape;
    if (axes.hasImages())
        std::swap(transposed[axes.row()], transposed[axes.column()]);
    return hasUsualSizes(shape, *this) || hasUsualSizes(transposed, *this);
}

Majority Majority::of(std::span<const FileTraits* const> files) {
    return {.dtype = majorityValue(files, [](const FileTraits& file) { return std::optional(file.form.dtype); }),
            .shape = usualShapeOf(files),
            .recipe = usualRecipeOf(files),
            .recipeIsExact = holdsForOverHalf(files, &FileTraits::recipeIsExact),
            .order = usualOrderOf(files),
            .orderIsDeclared = holdsForOverHalf(files, &FileTraits::orderIsDeclared)};
}

std::vector<Outlier> Majority::outliersOf(const FileTraits& file) const {
    std::vector<Outlier> outliers;
    if (dtype && file.form.dtype != *dtype)
        outliers.push_back(Outlier::DType);
    if (shape && !shape->fits(file.form.shape))
        outliers.push_back(Outlier::Sizes);
    const std::optional<Recipe> own = listedRecipeOf(file);
    if (recipe && own && !file.recipeHasRival && !isSameRecipe(*own, *recipe))
        outliers.push_back(Outlier::Recipe);
    if (order && file.orderIsFirm && file.order != *order)
        outliers.push_back(Outlier::Order);
    return outliers;
}

} // namespace ti
