#include "core/verdict/symptoms.hpp"

namespace ti {
namespace {

struct Explanation {
    SymptomScope scope;
    bool (*holds)(const Finding& cause, const Finding& symptom);
};

bool isAnyOf(const Finding& finding, std::initializer_list<FindingId> ids) {
    return std::ranges::count(ids, finding.id) > 0;
}

bool garblesValues(const Finding& finding) {
    return finding.kind().harm == Harm::Values || finding.kind().harm == Harm::Bytes;
}

using enum FindingId;

constexpr std::array kExplanations{
    // A scrambled or wrapped image seems to have padding, clipping and dead channels.
    Explanation{SymptomScope::Item,
                [](const Finding& cause, const Finding& symptom) {
                    return cause.kind().hides == Hides::RisksOfItem && !symptom.isFault();
                }},
    // These only say that the values look strange, which adds nothing once the damage has been named.
    Explanation{SymptomScope::Tensor,
                [](const Finding& cause, const Finding& symptom) {
                    const bool namesDamage = cause.kind().harm != Harm::None && cause.id != NonFinite;
                    return namesDamage && cause.id < symptom.id &&
                           isAnyOf(symptom, {Outliers, TruncatedValues, OddScale, Streaked, UnrelatedChannels});
                }},
    // Values with a fault of their own fit no model.
    Explanation{SymptomScope::Tensor,
                [](const Finding& cause, const Finding& symptom) {
                    return cause.isFault() && garblesValues(cause) && symptom.id == ModelScaling;
                }},
    // The order that a model takes is better evidence than the colours alone.
    Explanation{SymptomScope::Tensor,
                [](const Finding& cause, const Finding& symptom) {
                    return cause.id == ModelOrder && isAnyOf(symptom, {LooksBgr, ConstantsOrder});
                }},
    // Another image's mask is misaligned too.
    Explanation{SymptomScope::Tensor,
                [](const Finding& cause, const Finding& symptom) {
                    return cause.id == WrongPair && symptom.id == MaskMisaligned;
                }},
    // Boxes in the wrong format do not follow their image, and a mask that lost its ids is blank or out of range.
    Explanation{SymptomScope::Trace,
                [](const Finding& cause, const Finding& symptom) {
                    return cause.isFault() && isAnyOf(cause, {InvertedBoxes, BoxFormat, IdsLost, ScaledLabels}) &&
                           symptom.kind().topic == Topic::Targets;
                }},
    // A later step still shows what an earlier one did.
    Explanation{SymptomScope::Trace,
                [](const Finding& cause, const Finding& symptom) {
                    return symptom.source == EvidenceSource::Tensor && cause.id == symptom.id;
                }},
    // A wrong scale takes another form with each further scaling.
    Explanation{SymptomScope::Trace,
                [](const Finding& cause, const Finding& symptom) {
                    return isMisscaling(cause.id) && isMisscaling(symptom.id);
                }},
    // After a fault, detectors see its effects. Only a wrong scale is separate, as long as the values are sound.
    Explanation{SymptomScope::Trace,
                [](const Finding& cause, const Finding& symptom) {
                    const bool isSeparate = isMisscaling(symptom.id) && !garblesValues(cause);
                    return cause.isFault() && symptom.source == EvidenceSource::Tensor && !isSeparate;
                }},
    // One swap too many leaves the pixels in the wrong order for their constants.
    Explanation{SymptomScope::Trace,
                [](const Finding& cause, const Finding& symptom) {
                    return cause.id == SecondSwap && symptom.id == ConstantsOrder;
                }},
    // The line that broke the order or the values is named, and not the call of the model that they reach.
    Explanation{SymptomScope::Trace,
                [](const Finding& cause, const Finding& symptom) {
                    return isAnyOf(cause, {LooksBgr, ConstantsOrder, SecondSwap}) && symptom.id == ModelOrder;
                }},
    Explanation{SymptomScope::Trace,
                [](const Finding& cause, const Finding& symptom) {
                    return (cause.kind().harm == Harm::Values || cause.id == Clipped) && symptom.id == ModelScaling;
                }},
    // A line that scales the input of several models wrongly is named once.
    Explanation{SymptomScope::Trace,
                [](const Finding& cause, const Finding& symptom) {
                    return cause.id == ModelScaling && symptom.id == ModelScaling && cause.step == symptom.step;
                }},
};

} // namespace

bool explains(SymptomScope scope, const Finding& cause, const Finding& symptom) {
    // A mistake that is made on purpose still has to suit the model, and must not cover up a different fault.
    const bool isOtherFault = symptom.isFault() && symptom.id != cause.id;
    if (cause.ignored && (symptom.source == EvidenceSource::Model || isOtherFault))
        return false;
    return std::ranges::any_of(kExplanations,
                               [&](const Explanation& row) { return row.scope == scope && row.holds(cause, symptom); });
}

bool anyExplains(SymptomScope scope, std::span<const Finding> causes, const Finding& symptom) {
    return std::ranges::any_of(causes, [&](const Finding& cause) { return explains(scope, cause, symptom); });
}

bool isMisscaling(FindingId id) {
    return kindOf(id).topic == Topic::Scaling && kindOf(id).harm == Harm::Values;
}

} // namespace ti
