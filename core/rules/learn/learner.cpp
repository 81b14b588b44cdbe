#include "core/rules/learn/learner.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/rules/check.hpp"
#include "core/rules/keys/axes_rule.hpp"
#include "core/rules/keys/shape_rule.hpp"

#include <map>

namespace ti {
namespace {

SizeRange rangeOfSizes(const std::vector<Index>& sizes, bool isBatch) {
    const auto [least, most] = std::ranges::minmax(sizes);
    if (isBatch) // The last batch of an epoch is shorter.
        return {std::min<Index>(least, 1), most};
    return least == most ? SizeRange{least, most} : SizeRange{};
}

} // namespace

void ContractLearner::add(const Sample& sample, const Choices& choices, const Control& control) {
    const Entry& main = sample.main();
    const bool alone = sample.key() || sample.entries().size() == 1;
    for (const Entry& entry : sample.entries()) {
        if (&entry != &main && (alone || entry.partOfAnother || !entry.problem.empty()))
            continue;
        const Inspection inspection = inspect(sample.member(entry, choices, control), {}, control);
        addExample({inspection}, entry.name.empty() ? "input" : entry.name, sample.source().name(), alone);
    }
    ++m_samples;
}

void ContractLearner::addExample(const Example& example, const std::string& name, const std::string& file, bool alone) {
    const Inspection& inspection = example.inspection;
    const Tensor& tensor = inspection.tensor;
    if (inspection.hasFault())
        m_faults.try_emplace(file, inspection.findings.front().headline(inspection.view.items()));
    const auto isNamed = [&](const SeenTensor& known) { return known.name == name; };
    auto seen = alone && m_seen.size() == 1 ? m_seen.begin() : std::ranges::find_if(m_seen, isNamed);
    if (seen == m_seen.end())
        seen = m_seen.insert(seen, {.name = name, .axes = inspection.axes(), .holdsPictures = example.holdsPictures()});
    if (seen->axes.rank() != tensor.rank())
        reject("{}: '{}' has the shape {} here and {} in an earlier file; one contract cannot hold both", file, name,
               shapeText(tensor.shape), shapeText(seen->shapes[0]));
    seen->add(example);
}

Contract ContractLearner::draft() const {
    Contract contract;
    for (const auto& [file, fault] : m_faults)
        contract.notes.push_back(fmt::format("{} is not a good example: {}", file, fault));
    std::map<std::string, std::vector<Index>> sizesByName;
    for (const SeenTensor& seen : m_seen) {
        TensorRules rules = seen.rulesOfMost();
        if (std::ssize(seen.shapes) < m_samples) {
            contract.notes.push_back(fmt::format("'{}' is left out, since not every file has it.", rules.name()));
            continue;
        }
        std::vector<std::string> names = axisNamesOf(seen, m_seen);
        std::vector<SizeRange> shape;
        for (std::size_t axis = 0; axis < names.size(); ++axis) {
            const std::vector<Index> sizes = seen.sizesAlong(axis);
            shape.push_back(rangeOfSizes(sizes, names[axis] == "batch"));
            // A shared name promises equal sizes, so an axis that broke that gets a name of its own.
            if (sizesByName.try_emplace(names[axis], sizes).first->second != sizes)
                names[axis] = lowered(rules.name()) + "_" + names[axis];
        }
        rules.set(std::make_shared<AxesRule>(names));
        rules.set(std::make_shared<ShapeRule>(shape));
        for (const RulePtr& rule : rules.all())
            if (std::string caveat = rule->caveat(rules.name()); !caveat.empty())
                contract.notes.push_back(std::move(caveat));
        if (seen.holdsPhotos && rules.find(RuleKey::Recipe) == nullptr)
            contract.notes.push_back(
                fmt::format("No recipe is set for '{}', since the files do not agree on a known one; "
                            "state it with --mean and --std.",
                            rules.name()));
        if (seen.order.pictures() > 0 && rules.find(RuleKey::Order) == nullptr)
            contract.notes.push_back(fmt::format("No order is set for '{}', since the colours of {} do not show it; "
                                                 "state it with --order.",
                                                 rules.name(), counted(seen.order.pictures(), "picture")));
        contract.tensors.push_back(std::move(rules));
    }
    if (contract.tensors.empty())
        reject("the files have no tensor name in common");
    return contract;
}

void ContractLearner::makePass(Contract& contract, const Sample& sample, const Choices& choices,
                               const Control& control) const {
    const std::string& file = sample.source().name();
    // Round by round, since a broken rule leaves those that depend on it unchecked.
    while (true) {
        const std::vector<RuleResult> results = check(sample, contract, choices.order, control).rules;
        const auto failed = std::ranges::find(results, Outcome::Fail, &RuleResult::outcome);
        if (failed == results.end())
            return;
        if (const auto fault = m_faults.find(file); fault != m_faults.end())
            reject("{} is not a good example, so no contract is written: {}", file, fault->second);
        const auto rules = std::ranges::find(contract.tensors, failed->tensor, &TensorRules::name);
        if (!failed->rule || rules->find(failed->rule->key()) == nullptr)
            reject("{}: no contract is written, since it would fail this example: {} {}", file, failed->key,
                   failed->text());
        rules->remove(failed->rule->key());
        contract.notes.push_back(fmt::format("No {} is set for '{}': {} would fail it {}.", failed->key, failed->tensor,
                                             file, failed->text()));
    }
}

} // namespace ti
