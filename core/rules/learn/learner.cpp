#include "core/rules/learn/learner.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/rules/keys/axes_rule.hpp"
#include "core/rules/keys/shape_rule.hpp"

#include <map>

namespace ti {
namespace {

TensorRules rulesMetBy(const Example& example, const std::string& name) {
    TensorRules rules(name);
    for (const RuleKind& kind : ruleKindsFor(UsedIn::Contracts))
        if (kind.methods->learn != nullptr)
            rules.set(kind.methods->learn(example));
    return rules;
}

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
        if (&entry != &main && (alone || !entry.problem.empty()))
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
        m_notes.push_back(fmt::format("{} is not a good example: {}", file,
                                      inspection.findings.front().headline(inspection.view.items())));
    const TensorRules met = rulesMetBy(example, name);
    const auto isNamed = [&](const SeenTensor& known) { return known.agreed.name() == name; };
    const auto seen = alone && m_seen.size() == 1 ? m_seen.begin() : std::ranges::find_if(m_seen, isNamed);
    if (seen == m_seen.end()) {
        m_seen.push_back({.agreed = met,
                          .shapes = {tensor.shape},
                          .axes = inspection.axes(),
                          .holdsPictures = example.holdsPictures(),
                          .holdsIntegers = !isFloat(tensor.dtype())});
        return;
    }
    if (seen->axes.rank() != tensor.rank())
        reject("{}: '{}' has the shape {} here and {} in an earlier file; one contract cannot hold both", file, name,
               shapeText(tensor.shape), shapeText(seen->shapes[0]));
    seen->shapes.push_back(tensor.shape);
    seen->holdsIntegers = seen->holdsIntegers && !isFloat(tensor.dtype());
    for (const RulePtr& rule : std::vector(seen->agreed.all())) {
        if (rule->agreesWith(met.find(rule->key())))
            continue;
        m_notes.push_back(fmt::format("No {} is set for '{}': {} does not follow {} as the files before it do.",
                                      nameOf(rule->key()), name, file, rule->text()));
        seen->agreed.remove(rule->key());
    }
}

Contract ContractLearner::contract() const {
    Contract contract{{}, m_notes};
    std::map<std::string, std::vector<Index>> sizesByName;
    for (const SeenTensor& seen : m_seen) {
        TensorRules rules = seen.agreed;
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
        contract.tensors.push_back(std::move(rules));
    }
    if (contract.tensors.empty())
        reject("the files have no tensor name in common");
    return contract;
}

} // namespace ti
