#include "core/contract/check.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/contract/mask.hpp"
#include "core/contract/value_rules.hpp"
#include "core/diagnose/expectations.hpp"
#include "core/diagnose/next_action.hpp"
#include "core/stats/tiling.hpp"

#include <map>

namespace ti {
namespace {

/// A tensor of the contract on its way through the checks.
struct Party {
    const TensorRules* rules;
    const Entry* entry;
    Tensor tensor;
    bool axesHold = true; ///< Whether its axes mean what the contract says, on which the value rules depend.
    bool sizesHold = true;
    bool dtypeHolds = true;
    bool maskHolds = true;
    std::optional<Tensor> masked;
    std::optional<Inspection> inspection;
};

/// The tensor with any order of named axes brought to one that has a layout, and that layout.
std::pair<Tensor, Layout> asPictures(Tensor tensor, const TensorRules& rules) {
    if (const auto layout = rules.layout())
        return {tensor, *layout};
    if (!rules.axes)
        return {tensor, inferLayout(tensor).shownAs};
    const std::array roles{rules.axisFor("channel"), rules.axisFor("height"), rules.axisFor("width")};
    if (roles[1] < 0 || roles[2] < 0) { // Tokens or labels: one run of values.
        tensor = tensor.contiguous();
        return {Tensor::packed(tensor.bytes, tensor.encoding, {tensor.size()}), Layout::None};
    }
    Shape shape;
    Shape strides;
    const auto append = [&](int axis) {
        shape.push_back(axis < 0 ? 1 : tensor.shape[axis]);
        strides.push_back(axis < 0 ? 0 : tensor.strides[axis]);
    };
    for (int axis = 0; axis < tensor.rank(); ++axis)
        if (std::ranges::count(roles, axis) == 0)
            append(axis);
    std::ranges::for_each(roles, append);
    tensor.shape = shape;
    tensor.strides = strides;
    if (tensor.rank() > 4) { // Video: every frame is an item.
        tensor = tensor.contiguous();
        shape.erase(shape.begin(), shape.end() - 3);
        shape.insert(shape.begin(), tensor.size() / std::max<Index>(elementCount(shape), 1));
        tensor = Tensor::packed(tensor.bytes, tensor.encoding, shape);
    }
    return {tensor, tensor.rank() == 4 ? Layout::NCHW : Layout::CHW};
}

class Checker {
public:
    Checker(CheckResult& result, const Control& control) : m_result(result), m_control(control) {}

    void run(const Source& source, const Contract& contract, const std::optional<std::string>& key) {
        for (const TensorRules& rules : contract.tensors) {
            if (const Entry* entry = entryFor(contract, rules, source, key))
                m_parties.push_back({&rules, entry, source.load(*entry)});
            else
                m_result.rules.push_back(
                    {{"missing", "a tensor named " + rules.name, "none", "", rules.name}, Outcome::Fail});
        }
        // A file with none of the tensors may simply be damaged, and then that is what to report.
        if (m_parties.empty())
            static_cast<void>(source.load(source.choose()));
        for (Party& party : m_parties) {
            checkShape(party);
            checkAxes(party);
            checkTypeAndDevice(party);
        }
        for (Party& party : m_parties)
            if (party.rules->masks)
                checkMask(party);
        for (Party& party : m_parties)
            checkValues(party);
    }

private:
    void record(const Party& party, Outcome outcome, Mismatch mismatch) {
        mismatch.tensor = party.rules->name;
        m_result.rules.push_back({std::move(mismatch), outcome, party.entry->name});
    }

    bool judge(const Party& party, bool holds, Mismatch mismatch) {
        record(party, holds ? Outcome::Pass : Outcome::Fail, std::move(mismatch));
        return holds;
    }

    void skip(const Party& party, std::string key, std::string expected, std::string why) {
        record(party, Outcome::Unchecked, {std::move(key), std::move(expected), "", std::move(why)});
    }

    [[nodiscard]] Inspection inspected(const Party& party, const Tensor& tensor) const {
        const auto [pictures, layout] = asPictures(tensor, *party.rules);
        InspectOptions options{layout};
        if (party.rules->recipe)
            options.recipe = party.rules->recipe->scaling;
        return inspect(pictures, options, m_control.silent());
    }

    void checkShape(Party& party) {
        const TensorRules& rules = *party.rules;
        const Shape& shape = party.tensor.shape;
        if (!rules.shape)
            return;
        party.sizesHold =
            judge(party,
                  std::ranges::equal(*rules.shape, shape,
                                     [](const SizeRange& range, Index size) { return range.admits(size); }),
                  {"shape", rules.shapeText(), shapeText(shape)});
        const int channel = rules.axisFor("channel");
        party.axesHold =
            rules.shape->size() == shape.size() && (channel < 0 || (*rules.shape)[channel].admits(shape[channel]));
    }

    void checkAxes(Party& party) {
        const auto& axes = party.rules->axes;
        if (!axes)
            return;
        const std::string names = joined(*axes);
        const Shape& shape = party.tensor.shape;
        if (!party.sizesHold)
            return skip(party, "axes", names, "its shape is wrong");
        if (axes->size() != shape.size()) {
            party.axesHold = party.sizesHold = judge(party, false, {"axes", names, shapeText(shape)});
            return;
        }
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            const auto& [size, owner] =
                m_sizes.try_emplace((*axes)[axis], shape[axis], party.rules->name).first->second;
            if (size != shape[axis]) {
                party.sizesHold = judge(party, false,
                                        {"axes", fmt::format("{} of {}, as in {}", (*axes)[axis], size, owner),
                                         std::to_string(shape[axis])});
                return;
            }
        }
        std::string contradiction;
        if (party.rules->axisFor("height") >= 0 && party.rules->axisFor("width") >= 0) {
            party.inspection = inspected(party, party.tensor);
            contradiction = contradictionOfAxes(*party.inspection);
        }
        party.axesHold = judge(party, contradiction.empty(),
                               {"axes", names, contradiction.empty() ? shapeText(shape) : contradiction});
    }

    void checkTypeAndDevice(Party& party) {
        const TensorRules& rules = *party.rules;
        const Tensor& tensor = party.tensor;
        if (rules.dtype)
            party.dtypeHolds = judge(party, *rules.dtype == tensor.dtype(),
                                     {"dtype", std::string(nameOf(*rules.dtype)), std::string(nameOf(tensor.dtype()))});
        if (rules.device && !tensor.device)
            skip(party, "device", *rules.device, "the file does not record a device");
        else if (rules.device)
            judge(party, deviceMatches(*rules.device, *tensor.device), {"device", *rules.device, *tensor.device});
        if (rules.device || !tensor.device)
            return;
        // A tensor with no device of its own has to be with the others. One that is itself misplaced sets no example.
        const auto leads = [](const Party& other) { return other.tensor.device && other.rules->device; };
        auto leader = std::ranges::find_if(m_parties, leads);
        if (leader == m_parties.end())
            leader =
                std::ranges::find_if(m_parties, [](const Party& other) { return other.tensor.device.has_value(); });
        const std::string device = leader->tensor.device.value_or("");
        if (device != *tensor.device && deviceMatches(leader->rules->device.value_or(device), device))
            judge(party, false, {"device", device, *tensor.device, "where " + leader->rules->name + " is"});
    }

    void checkMask(const Party& mask) {
        const std::string name = mask.rules->masks.value_or("");
        const std::string promise = "the real elements of " + name;
        const auto target = std::ranges::find(m_parties, name, [](const Party& other) { return other.rules->name; });
        if (target == m_parties.end())
            return skip(mask, "masks", promise, name + " is missing");
        target->maskHolds = false;
        const bool comparable = mask.sizesHold && mask.axesHold && target->axesHold;
        const auto aligned =
            comparable ? alignMask(mask.tensor, *mask.rules, target->tensor, *target->rules) : std::nullopt;
        if (!comparable || (!aligned && !target->sizesHold))
            return skip(mask, "masks", promise, "the shape or axes of one of the two are wrong");
        if (!aligned) {
            judge(mask, false,
                  {"masks", "a shape that lines up with " + shapeText(target->tensor.shape),
                   shapeText(mask.tensor.shape)});
            return;
        }
        m_result.masks.push_back({target->entry->name, *aligned, mask.rules->real});
        const Masked masked = applyMask(target->tensor, *aligned, mask.rules->real);
        Mismatch mismatch{"masks", "constant padding in " + name, counted(masked.padding, "padded element")};
        if (masked.uneven) {
            mismatch.got = fmt::format("content at {}", indexText(*masked.uneven));
            mismatch.note = "the mask may be inverted";
            mismatch.index = masked.uneven;
        } else if (const auto border = findBorderMarkedReal(*target, masked.tensor)) {
            mismatch = *border;
        }
        target->maskHolds = judge(mask, !masked.uneven && mismatch.expected.starts_with("constant"), mismatch);
        m_result.rules.back().entry = target->entry->name;
        if (target->maskHolds && masked.padding > 0)
            target->masked = masked.tensor;
    }

    [[nodiscard]] std::optional<Mismatch> findBorderMarkedReal(Party& target, const Tensor& masked) const {
        if (!target.inspection)
            target.inspection = inspected(target, target.tensor);
        const Inspection& it = *target.inspection;
        // Under another recipe than the contract's, that mismatch is the one to report.
        const auto& fit = it.recipe();
        const auto recipe = fit && fit->exact      ? std::optional(fit->stored())
                            : target.rules->recipe ? std::optional(target.rules->recipe->scaling)
                                                   : std::nullopt;
        auto mismatch =
            recipe ? paddingMarkedReal(it, viewOf(asPictures(masked, *target.rules).first, it.layout.shownAs), *recipe)
                   : std::nullopt;
        if (mismatch && it.tensor.shape != target.tensor.shape)
            mismatch->index.reset();
        return mismatch;
    }

    void checkFinite(const Party& party, const Moments& all) {
        const auto index = all.nonFinite() == 0
                               ? std::nullopt
                               : findFirst(
                                     party.tensor, 0, [](double value) { return !std::isfinite(value); }, m_control);
        judge(party, !index,
              {"finite", "finite values",
               index ? fmt::format("{} NaN and {} Inf, the first at {}", all.nan, all.inf, indexText(*index))
                     : "finite values",
               "", "", index});
    }

    void checkValues(Party& party) {
        const TensorRules& rules = *party.rules;
        const bool trusted = party.axesHold && party.maskHolds;
        const std::string distrust =
            party.axesHold ? "its mask is wrong or could not be checked" : "its shape or axes are wrong";
        const auto [pictures, layout] = party.axesHold ? asPictures(party.tensor, rules)
                                                       : std::pair(party.tensor, inferLayout(party.tensor).shownAs);
        const bool diagnoses = trusted && (rules.recipe || rules.order);
        if (!party.inspection && diagnoses && !party.masked)
            party.inspection = inspected(party, party.tensor);
        Statistics statistics =
            party.inspection ? party.inspection->statistics : scan(viewOf(pictures, layout), m_control.silent());
        if (rules.finite)
            checkFinite(party, statistics.all);
        const Tensor& real = party.masked ? *party.masked : party.tensor;
        if (party.masked) {
            party.inspection = inspected(party, real);
            statistics = party.inspection->statistics;
        }
        if (trusted && layout != Layout::None && !rules.classes && !rules.masks &&
            std::ssize(statistics.channels) <= kMostColourChannels && statistics.all.count > 0)
            m_result.figures.push_back({rules.name, statistics.channels, party.tensor.dtype() == DType::UInt8});

        if (rules.classes && (!party.maskHolds || (!party.dtypeHolds && isFloat(party.tensor.dtype()))))
            skip(party, "classes", classesText(rules), party.maskHolds ? "its dtype is wrong" : distrust);
        else if (rules.classes)
            judgeRule(party, checkClasses(real, rules), {"classes", classesText(rules), "ids within them"});

        bool recipeHolds = trusted;
        if (rules.recipe && diagnoses && party.inspection)
            recipeHolds =
                judgeRule(party, checkRecipe(*party.inspection, *rules.recipe, pictures.shape == party.tensor.shape),
                          {"recipe", recipeText(*rules.recipe), "values that it can give"});
        else if (rules.recipe)
            skip(party, "recipe", recipeText(*rules.recipe), distrust);
        const std::string upset = trusted ? "its recipe or dtype is wrong" : distrust;
        if (rules.range &&
            (!recipeHolds || (!party.dtypeHolds && rangeOf(party.tensor.dtype(), statistics.all) != rules.range)))
            skip(party, "range", std::string(nameOf(*rules.range)), upset);
        else if (const Range range = rangeOf(party.tensor.dtype(), statistics.all); rules.range)
            judge(party, range == *rules.range,
                  {"range", std::string(nameOf(*rules.range)), std::string(nameOf(range))});
        if (rules.order && recipeHolds && party.inspection)
            checkOrder(party, *party.inspection, *rules.order);
        else if (rules.order)
            skip(party, "order", std::string(nameOf(*rules.order)), upset);
        party.inspection.reset();
    }

    bool judgeRule(const Party& party, const std::optional<Mismatch>& failure, const Mismatch& success) {
        return judge(party, !failure, failure.value_or(success));
    }

    void checkOrder(const Party& party, const Inspection& inspection, ChannelOrder wanted) {
        const OrderEstimate& order = inspection.order;
        const bool known = order.basis != Basis::Inferred;
        if (order.value == wanted || known || order.firmlyContradicts(wanted))
            judge(party, order.value == wanted,
                  {"order", std::string(nameOf(wanted)), std::string(nameOf(order.value)),
                   known ? "" : "judged from the colours of " + counted(order.pictures, "picture")});
        else
            skip(party, "order", std::string(nameOf(wanted)), "the colours are too weak evidence");
    }

    CheckResult& m_result;
    const Control& m_control;
    std::vector<Party> m_parties;
    std::map<std::string, std::pair<Index, std::string>> m_sizes; ///< For each axis name, its size and who set it.
};

} // namespace

std::string_view nameOf(CheckResult::Status status) {
    constexpr std::array<std::string_view, 3> kNames{"rejected", "fail", "pass"};
    return kNames[static_cast<std::size_t>(status)];
}

const Entry* entryFor(const Contract& contract, const TensorRules& rules, const Source& source,
                      const std::optional<std::string>& key) {
    if (rules.name.empty())
        return &source.choose(key);
    if (contract.tensors.size() == 1 && key)
        return source.find(*key);
    return contract.tensors.size() == 1 && source.entries().size() == 1 ? source.entries().data()
                                                                        : source.find(rules.name);
}

CheckResult check(const Source& source, const Contract& contract, const std::optional<std::string>& key,
                  const Control& control) {
    CheckResult result{source.name()};
    try {
        Checker(result, control).run(source, contract, key);
        source.requireUndisturbed();
    } catch (const InputError& error) {
        return {source.name(), error.what()};
    }
    const auto place = [&](const RuleResult& rule) { return contract.find(rule.tensor); };
    std::ranges::stable_sort(result.rules, {}, place);
    return result;
}

InspectOptions withContract(InspectOptions options, const Contract& contract, const Source& source, const Entry& entry,
                            const std::optional<std::string>& key) {
    for (const TensorRules& rules : contract.tensors) {
        if (entryFor(contract, rules, source, key) != &entry || !rules.recipe)
            continue;
        options.wantedRecipe = rules.recipe;
        if (!options.recipe && rules.recipe->isCustom())
            options.recipe = rules.recipe->scaling;
    }
    return options;
}

void addCheck(Inspection& inspection, const CheckResult& result, const Entry& entry) {
    std::vector<Mismatch> others;
    std::vector<std::string> invariants;
    for (const RuleResult& rule : result.rules) {
        const bool own = rule.entry == entry.name && rule.key != "missing" && rule.key != "masks";
        if (rule.outcome == Outcome::Fail)
            (own ? inspection.mismatches : others).push_back(rule);
        else if (own && rule.key != "finite" && rule.key != "axes")
            invariants.push_back(fmt::format("{} {}{}", rule.key, rule.expected,
                                             rule.outcome == Outcome::Unchecked ? " (not checked)" : ""));
    }
    if (inspection.isWrong()) {
        inspection.action = nextAction(inspection);
    } else if (!others.empty()) {
        inspection.action = changeUpstream(others.front());
    } else if (!invariants.empty()) {
        inspection.action = {fmt::format("Nothing to change: it meets the contract. Keep to {}.", listed(invariants)),
                             Script().add(step::Assert{inspection.tensor.shape, inspection.tensor.dtype()})};
    }
    inspection.mismatches.insert(inspection.mismatches.end(), others.begin(), others.end());
}

} // namespace ti
