#include "core/rules/learn/learner.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/user_options.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/meaning/kinds/kind_guess.hpp"
#include "core/meaning/sample/images.hpp"
#include "core/rules/check.hpp"
#include "core/rules/keys/axes_rule.hpp"
#include "core/rules/keys/recipe_rule.hpp"
#include "core/rules/keys/shape_rule.hpp"
#include "core/rules/learn/seen_axes.hpp"
#include "core/rules/learn/seen_boxes.hpp"
#include "core/rules/learn/seen_lists.hpp"

namespace ti {
namespace {

/// Whether the entry is in the same list as the main tensor, so that the user's choices for that tensor apply to it.
bool isInSameList(const Entry& main, const Entry& entry) {
    const std::vector<ListPlace> own = listPlacesOf(entry.name);
    const auto isShared = [&](const ListPlace& place) {
        return std::ranges::count(own, place.pattern, &ListPlace::pattern) > 0;
    };
    return entry.dtype == main.dtype && entry.shape.size() == main.shape.size() &&
           std::ranges::any_of(listPlacesOf(main.name), isShared);
}

/// Detects the tensor's kind for a clip, a stack of tiles or a batch of volumes, in which the layout rule alone finds
/// no colour images.
InterpretedTensor withFramesFound(const InterpretedTensor& plain, const Entry& entry) {
    if (plain.tensor.rank() < 4)
        return plain;
    const InterpretedTensor understood = withKind(plain, Clues(entry));
    const bool stacked = understood.axes().layout() == Layout::None && !understood.axes().hasImagesOf(plain.axes());
    const bool holdsFrames = understood.meaning.isAmong({Kind::Photo, Kind::Video, Kind::Volume});
    return holdsFrames && (stacked || plain.tensor.rank() > 4) ? understood : plain;
}

void setAxes(TensorRules& rules, const std::vector<SeenAxis>& axes) {
    std::vector<std::string> names;
    std::vector<SizeRange> shape;
    for (const SeenAxis& axis : axes) {
        names.push_back(axis.name);
        shape.push_back(axis.sizes);
    }
    rules.set(std::make_shared<AxesRule>(names));
    rules.set(std::make_shared<ShapeRule>(shape));
}

/// Adds notes with the caveats of the learnt rules, and the reasons why other rules could not be learnt.
void addNotesOn(const TensorRules& rules, const SeenTensor& seen, bool holdsPhotos, std::vector<std::string>& notes) {
    for (const RulePtr& rule : rules.all())
        if (std::string caveat = rule->caveat(rules.name()); !caveat.empty())
            notes.push_back(std::move(caveat));
    if (holdsPhotos && rules.find(RuleKey::Recipe) == nullptr)
        notes.push_back(fmt::format("No recipe is set for '{}', since the files do not agree on a known one; "
                                    "state it with {}.",
                                    rules.name(), optionText(UserOption::MeanAndStd)));
    if (holdsPhotos && seen.order.images() > 0 && rules.find(RuleKey::Order) == nullptr)
        notes.push_back(fmt::format("No order is set for '{}', since the colours of {} do not show it; "
                                    "state it with {}.",
                                    rules.name(), counted(seen.order.images(), "image"),
                                    optionText(UserOption::Order)));
    if (seen.holdsBoxes() && rules.find(RuleKey::Boxes) == nullptr)
        notes.push_back(
            fmt::format("No boxes rule is set for '{}', since its boxes do not show one format.", rules.name()));
}

} // namespace

void ContractLearner::add(const Sample& sample, const Choices& choices, const Control& control) {
    const Entry& main = sample.main();
    const bool alone = sample.key() || sample.entries().size() == 1;
    for (const Entry& entry : sample.entries()) {
        if (&entry != &main && (alone || entry.partOfAnother || !entry.problem.empty()))
            continue;
        InterpretedTensor tensor = sample.member(entry, choices, control);
        if (&entry != &main && isInSameList(main, entry))
            tensor = InterpretedTensor::of(tensor.tensor, choices);
        const bool patches = &entry == &main && imagesOf(sample, tensor, Reach::Entry, control.silent()).areAssembled();
        addExample({inspect(withFramesFound(tensor, entry), {}, control), patches}, entry, sample.source().name(),
                   alone);
    }
    m_byKey = m_byKey || sample.key();
    ++m_samples;
}

void ContractLearner::addExample(const Example& example, const Entry& entry, const std::string& file, bool alone) {
    const std::string name = entry.name.empty() ? "input" : entry.name;
    const Inspection& inspection = example.inspection;
    const Tensor& tensor = inspection.tensor;
    if (inspection.hasFault() && !example.holdsPatches)
        m_faults.try_emplace(file, inspection.worstFault()->heading(inspection.view.items()) + ".");
    const auto isNamed = [&](const SeenTensor& known) { return known.name == name; };
    auto seen = alone && m_seen.size() == 1 ? m_seen.begin() : std::ranges::find_if(m_seen, isNamed);
    if (seen == m_seen.end())
        seen = m_seen.insert(seen, {.name = name,
                                    .clues = Clues(entry),
                                    .axes = inspection.axes(),
                                    .holdsImages = example.holdsImages(),
                                    .holdsPatches = example.holdsPatches});
    if (seen->axes.rank() != tensor.rank())
        reject("{}: '{}' has the shape {} here and {} in an earlier file; one contract cannot hold both", file, name,
               shapeText(tensor.shape), shapeText(seen->observations[0].shape));
    seen->add(example, m_samples);
}

std::vector<SeenTensor> ContractLearner::seenTensors(std::vector<std::string>& notes) const {
    return m_byKey ? m_seen : withListsJoined(m_seen, notes);
}

RulePtr ContractLearner::looserRecipeFor(const TensorRules& rules) const {
    std::vector<std::string> notes;
    const std::vector<SeenTensor> all = seenTensors(notes);
    const auto seen = std::ranges::find(all, rules.name(), &SeenTensor::name);
    const bool isEstimate = rules.find<RecipeRule>() != nullptr && seen != all.end() && !seen->sureRecipe();
    return isEstimate ? seen->spanRule() : nullptr;
}

Contract ContractLearner::draft() const {
    Contract contract;
    for (const auto& [file, fault] : m_faults)
        contract.notes.push_back(fmt::format("{} is not a good example: {}", file, fault));
    std::vector<SeenTensor> all = seenTensors(contract.notes);
    const auto isInAll = [&](const SeenTensor& seen) { return seen.samples() == m_samples; };
    for (const SeenTensor& seen : all)
        if (!isInAll(seen))
            contract.notes.push_back(fmt::format("'{}' is left out, since not every file has it.", seen.name));
    std::erase_if(all, std::not_fn(isInAll));
    const std::vector<std::vector<SeenAxis>> axes = axesOfEach(all);
    for (std::size_t at = 0; at < all.size(); ++at) {
        const SeenTensor& seen = all[at];
        TensorRules rules = seen.majorityRules();
        setAxes(rules, axes[at]);
        // Per-object data may have the shape of an image, but its values are not pixels.
        const bool holdsObjects = std::ranges::any_of(axes[at], &SeenAxis::countsObjects);
        if (holdsObjects)
            for (const RuleKey key : {RuleKey::Recipe, RuleKey::Order, RuleKey::Varied})
                rules.remove(key);
        if (seen.holdsBoxes())
            rules.set(learnBoxes(seen, all));
        addNotesOn(rules, seen, seen.holdsPhotos && !holdsObjects, contract.notes);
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
        const std::vector<Finding> broken = check(sample, contract, choices.order, control).findings;
        if (broken.empty())
            return;
        if (const auto fault = m_faults.find(file); fault != m_faults.end())
            reject("{} is not a good example, so no contract is written: {}", file, fault->second);
        const Mismatch& mismatch = broken.front().mismatch.value();
        const auto rules = std::ranges::find(contract.tensors, mismatch.nameInContract, &TensorRules::name);
        const std::optional<RuleKey> key = ruleKeyOf(mismatch.rule);
        if (!key || rules->find(*key) == nullptr)
            reject("{}: no contract is written, since it would fail this example: {} {}", file, nameOf(mismatch.rule),
                   mismatch.text());
        if (key == RuleKey::Recipe) {
            const RulePtr looser = looserRecipeFor(*rules);
            if (!looser)
                reject("{}: '{}' is scaled differently from the other examples, so no contract is written: recipe {}",
                       file, broken.front().tensor, mismatch.text());
            std::erase(contract.notes, rules->find(*key)->caveat(rules->name()));
            rules->set(looser);
            contract.notes.push_back(looser->caveat(rules->name()));
            continue;
        }
        rules->remove(*key);
        contract.notes.push_back(fmt::format("No {} is set for '{}': {} would fail it {}.", nameOf(*key), rules->name(),
                                             file, mismatch.text()));
    }
}

} // namespace ti
