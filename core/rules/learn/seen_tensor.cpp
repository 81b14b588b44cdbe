#include "core/rules/learn/seen_tensor.hpp"

#include "core/base/number_text.hpp"
#include "core/rules/keys/recipe_evidence.hpp"
#include "core/rules/keys/recipe_rule.hpp"
#include "core/rules/keys/span_rule.hpp"

#include <algorithm>
#include <set>

namespace ti {
namespace {

/// Whether the shape is (n, 4), or (N, K, 4) for a padded batch.
bool isShapedAsBoxes(const Shape& shape) {
    return (shape.size() == 2 || shape.size() == 3) && shape.back() == 4;
}

} // namespace

void SeenTensor::add(const Example& example, Index sample) {
    const Inspection& inspection = example.inspection;
    const Tensor& tensor = inspection.tensor;
    Observation& observation =
        observations.emplace_back(Observation{.sample = sample, .shape = tensor.shape, .dtype = tensor.dtype()});
    if (clues.namesBoxes() && isShapedAsBoxes(tensor.shape)) {
        BoxSet set;
        set.add(name, tensor.values(), {});
        observation.boxes = std::move(set.images[0].boxes);
    }
    if (example.holdsImages() && !example.holdsIds()) {
        holdsPhotos = true;
        observation.sureRecipe = sureListedRecipeOf(inspection);
        if (inspection.meaning.isAmong(kPhotographs))
            observation.photoValues = inspection.statistics.all;
    }
    holdsIntegers = holdsIntegers && !isFloat(tensor.dtype());
    order = pooledOrder(order, inspection.meaning.order);
    for (const RuleKind& kind : ruleKindsFor(UsedIn::Contracts))
        if (const RulePtr shown = kind.methods->learn != nullptr ? kind.methods->learn(example) : nullptr)
            vote({shown, 1});
}

void SeenTensor::addListMember(const SeenTensor& other, Index member) {
    for (Observation observation : other.observations) {
        observation.member = member;
        const auto placeOf = [](const Observation& one) { return std::pair(one.sample, one.member); };
        const auto place = std::ranges::upper_bound(observations, placeOf(observation), {}, placeOf);
        observations.insert(place, std::move(observation));
    }
    holdsIntegers = holdsIntegers && other.holdsIntegers;
    holdsPhotos = holdsPhotos || other.holdsPhotos;
    order = pooledOrder(order, other.order);
    for (const Vote& more : other.votes)
        vote(more);
}

void SeenTensor::vote(const Vote& more) {
    const auto same = std::ranges::find_if(votes, [&](const Vote& known) {
        return known.rule->key() == more.rule->key() && known.rule->agreesWith(more.rule.get());
    });
    if (same == votes.end())
        votes.push_back(more);
    else
        same->count += more.count;
}

TensorRules SeenTensor::majorityRules() const {
    TensorRules rules(name);
    // One image seldom shows its channel order, but many together do.
    if (order.firmlyContradicts(ChannelOrder::Rgb) || order.firmlyContradicts(ChannelOrder::Bgr))
        rules.set(parseRule(RuleKey::Order, nameOf(order.value)));
    for (const auto& [rule, count] : votes)
        if (2 * count > std::ssize(observations))
            rules.set(rule);
    if (const std::optional<Recipe> recipe = sureRecipe())
        rules.set(std::make_shared<RecipeRule>(*recipe));
    if (rules.find(RuleKey::Recipe) == nullptr)
        rules.set(spanRule());
    return rules;
}

std::optional<Recipe> SeenTensor::sureRecipe() const {
    std::map<std::string, Index> counts;
    for (const Observation& observation : observations)
        if (observation.sureRecipe && 2 * ++counts[observation.sureRecipe->name] >= std::ssize(observations))
            return observation.sureRecipe;
    return std::nullopt;
}

RulePtr SeenTensor::spanRule() const {
    constexpr int kDigits = 4;
    // A range narrower than this share of the values would be lost in rounding to that many digits.
    constexpr double kNarrowest = 0.01;
    std::vector<Moments> spans;
    for (const Observation& observation : observations)
        if (const Moments& values = observation.photoValues;
            values.max - values.min > kNarrowest * std::abs(values.max))
            spans.push_back(values);
    if (2 * spans.size() <= observations.size())
        return nullptr;
    std::ranges::sort(spans, {}, [](const Moments& values) { return values.max - values.min; });
    const Moments& median = spans[spans.size() / 2];
    const double least = parseNumber(numberText(median.min, kDigits)).value_or(kNaN);
    const double most = parseNumber(numberText(median.max, kDigits)).value_or(kNaN);
    return std::isfinite(most - least) ? std::make_shared<SpanRule>(least, most) : nullptr;
}

std::vector<Index> SeenTensor::sizesAlong(std::size_t axis) const {
    std::vector<Index> sizes;
    for (const Observation& observation : observations)
        sizes.push_back(observation.shape[axis]);
    return sizes;
}

bool SeenTensor::variesAlong(std::size_t axis) const {
    return std::ranges::any_of(observations,
                               [&](const Observation& one) { return one.shape[axis] != observations[0].shape[axis]; });
}

Index SeenTensor::samples() const {
    std::set<Index> numbers;
    for (const Observation& observation : observations)
        numbers.insert(observation.sample);
    return std::ssize(numbers);
}

bool SeenTensor::holdsBoxes() const {
    return clues.namesBoxes() &&
           std::ranges::all_of(observations, [](const Observation& one) { return isShapedAsBoxes(one.shape); });
}

} // namespace ti
