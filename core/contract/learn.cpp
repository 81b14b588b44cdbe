#include "core/contract/learn.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <map>

namespace ti {
namespace {

std::vector<Index> sizesAlong(const std::vector<Shape>& shapes, std::size_t axis) {
    std::vector<Index> sizes;
    for (const Shape& shape : shapes)
        sizes.push_back(shape[axis]);
    return sizes;
}

template <class Value, class Same>
void keepIfShared(std::optional<Value>& agreed, const std::optional<Value>& next, Same same) {
    if (agreed && !(next && same(*agreed, *next)))
        agreed.reset();
}

bool sameRecipe(const Recipe& one, const Recipe& other) {
    // Measured means differ from picture to picture, but the step does not.
    return one.name == other.name && std::abs(one.scaling.deviation[0] / other.scaling.deviation[0] - 1) < 1e-3;
}

} // namespace

void ContractLearner::add(const Source& source, const std::optional<std::string>& key, const InspectOptions& options,
                          const Control& control) {
    const Entry& main = source.choose(key);
    for (const Entry& entry : source.entries()) {
        if (&entry != &main && (key || !entry.problem.empty()))
            continue;
        const Inspection it = inspect(source.load(entry), &entry == &main ? options : InspectOptions{}, control);
        const std::string name = entry.name.empty() ? "input" : entry.name;
        if (it.hasFault())
            m_notes.push_back(fmt::format("{} is not a good example: {}", source.name(), it.verdict()));
        const bool ids =
            !isFloat(it.tensor.dtype()) && (sizeOf(it.tensor.dtype()) >= 4 || it.tensor.dtype() == DType::Bool);
        const bool picture = it.layout.shownAs != Layout::None && it.tensor.size() > 0 && isPictureSized(it.view) &&
                             (!ids || it.diagnosis.labels);
        TensorRules rules{name};
        rules.dtype = it.tensor.dtype();
        if (it.tensor.device) // Which of several GPUs holds a batch is chance.
            rules.device = it.tensor.device->substr(0, it.tensor.device->find(':'));
        if (const auto& fit = it.recipe(); picture && !ids && !it.diagnosis.labels && fit && fit->confidence > 0.5)
            rules.recipe = fit->recipe();
        if (it.order.basis == Basis::Chosen)
            rules.order = it.order.value;

        const bool only = m_seen.size() == 1 && m_files > 0 && (key || source.entries().size() == 1);
        auto seen = only ? m_seen.begin() : std::ranges::find(m_seen, name, &Seen::name);
        if (seen == m_seen.end())
            seen = m_seen.insert(m_seen.end(), {name, {}, it.layout.shownAs, picture, rules});
        if (!seen->shapes.empty() && seen->shapes[0].size() != it.tensor.shape.size())
            reject("{}: '{}' has the shape {} here and {} in an earlier file; one contract cannot hold both",
                   source.name(), name, shapeText(it.tensor.shape), shapeText(seen->shapes[0]));
        seen->shapes.push_back(it.tensor.shape);
        keepIfShared(seen->agreed.dtype, rules.dtype, std::equal_to());
        keepIfShared(seen->agreed.device, rules.device, std::equal_to());
        if (seen->agreed.recipe && !(rules.recipe && sameRecipe(*seen->agreed.recipe, *rules.recipe)))
            m_notes.push_back(fmt::format("No recipe is set for '{}': {} does not follow {} as the files before it do.",
                                          name, source.name(), seen->agreed.recipe->name));
        keepIfShared(seen->agreed.recipe, rules.recipe, sameRecipe);
    }
    source.requireUndisturbed();
    ++m_files;
}

std::vector<std::string> ContractLearner::axisNames(const Seen& seen) const {
    const std::size_t rank = seen.shapes[0].size();
    const auto leadsBatch = [&](const Seen& other) {
        return &other != &seen && !other.shapes[0].empty() && (isBatched(other.layout) || !other.picture) &&
               sizesAlong(other.shapes, 0) == sizesAlong(seen.shapes, 0);
    };
    const bool sharesBatch = rank > 0 && std::ranges::any_of(m_seen, leadsBatch);
    if (rank == 4)
        return seen.layout == Layout::NHWC ? std::vector<std::string>{"batch", "height", "width", "channel"}
                                           : std::vector<std::string>{"batch", "channel", "height", "width"};
    if (rank == 3 && sharesBatch)
        for (const Seen& other : m_seen)
            if (const AxisRoles roles = rolesOf(other.shapes[0], other.layout);
                isBatched(other.layout) && other.shapes[0][roles.row] == seen.shapes[0][1] &&
                other.shapes[0][roles.column] == seen.shapes[0][2])
                return {"batch", "height", "width"};
    if (seen.picture && !(rank == 2 && sharesBatch)) {
        std::vector<std::string> names{"height", "width"};
        if (rank == 3)
            names.insert(seen.layout == Layout::HWC ? names.end() : names.begin(), "channel");
        return names;
    }
    std::vector<std::string> names;
    const bool tokens = rank == 2 && seen.agreed.dtype && !isFloat(*seen.agreed.dtype);
    for (std::size_t axis = 0; axis < rank; ++axis)
        names.push_back(axis == 0 ? "batch" : tokens ? "token" : fmt::format("{}_axis{}", lowered(seen.name), axis));
    return names;
}

Contract ContractLearner::contract() const {
    Contract contract{{}, m_notes};
    std::map<std::string, std::vector<Index>> sizesByName;
    for (const Seen& seen : m_seen) {
        if (std::ssize(seen.shapes) < m_files) {
            contract.notes.push_back(fmt::format("'{}' is left out, since not every file has it.", seen.name));
            continue;
        }
        TensorRules rules = seen.agreed;
        std::vector<std::string> names = axisNames(seen);
        std::vector<SizeRange> shape;
        for (std::size_t axis = 0; axis < names.size(); ++axis) {
            const std::vector<Index> sizes = sizesAlong(seen.shapes, axis);
            const auto [least, most] = std::ranges::minmax(sizes);
            shape.push_back(names[axis] == "batch" ? SizeRange{std::min<Index>(least, 1), most}
                            : least == most        ? SizeRange{least, most}
                                                   : SizeRange{});
            // A shared name promises equal sizes, so an axis that broke that gets a name of its own.
            if (sizesByName.try_emplace(names[axis], sizes).first->second != sizes)
                names[axis] = lowered(seen.name) + "_" + names[axis];
        }
        rules.axes = names;
        rules.shape = shape;
        if (rules.recipe && rules.recipe->isCustom())
            contract.notes.push_back(fmt::format(
                "The mean of '{}' is estimated from its extremes; put in the true one if you know it.", seen.name));
        contract.tensors.push_back(std::move(rules));
    }
    if (contract.tensors.empty())
        reject("the files have no tensor name in common");
    return contract;
}

} // namespace ti
