#include "core/meaning/kinds/kind_guess.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

/// The kind that a depth or time axis implies; nothing if there is neither.
std::optional<Kind> kindByAxes(const Axes& axes) {
    if (axes.find(AxisRole::Depth) >= 0)
        return Kind::Volume;
    return axes.find(AxisRole::Time) >= 0 ? std::optional(Kind::Video) : std::nullopt;
}

/// The axes that the user chose or the file names.
std::optional<AxesReading> knownAxes(const InterpretedTensor& plain, const Clues& clues) {
    if (plain.choices.axes)
        return AxesReading{*plain.choices.axes, Basis::Chosen};
    if (plain.meaning.axes.basis != Basis::Inferred)
        return plain.meaning.axes;
    const Axes declared = Axes::ofLetters(clues.axisLetters());
    // Axis letters such as a TIFF's Q or I only locate height and width, and say nothing about the other axes.
    const bool isInformative = declared.rank() == plain.tensor.rank() && declared.hasImages() &&
                               (kindByAxes(declared) || declared.channel() >= 0);
    return isInformative ? std::optional(AxesReading{declared, Basis::Declared}) : std::nullopt;
}

KindGuess guessKind(const InterpretedTensor& plain, const Clues& clues, const std::optional<AxesReading>& known) {
    if (plain.tensor.size() == 0)
        return {clues.namesBoxes() ? Kind::Boxes : plain.meaning.kind.value, plain.axes()};
    if (!known) {
        const std::optional<Kind> table = guessTable(plain, clues);
        return table ? KindGuess{*table, plain.axes()} : guessImages(plain, clues);
    }
    if (const std::optional<Kind> kind = kindByAxes(known->value))
        return {*kind, known->value};
    const KindGuess own = guessImages(plain, clues);
    const Kind byChannels = isChannelLike(viewOf(plain.tensor, known->value).channels()) ? Kind::Photo : Kind::Features;
    return {own.axes == known->value ? own.kind : byChannels, known->value};
}

/// Whether one channel has a photo's fine detail, which depth, heat and probabilities lack.
bool hasDetail(const ImageView& item) {
    // At this size photos have a roughness of 0.15 to 0.6, and smooth maps under 0.12.
    constexpr Index kJudgedSide = 128;
    constexpr double kSmoothestPhoto = 0.14;
    return roughnessOf(thinned(item, ceilDiv(std::max(item.width(), item.height()), kJudgedSide))) >= kSmoothestPhoto;
}

Kind kindByValues(const InterpretedTensor& inspected) {
    const ValueDomain& values = inspected.meaning.values;
    const ImageView item = inspected.images().item(0);
    const bool onGrid = values.recipe && (values.recipe->exact || !values.recipe->hypothesis.isHealthy());
    const bool hasFewBits = inspected.tensor.dtype() == DType::Bool || (values.white && *values.white < kWhite);
    if (onGrid || hasFewBits || !isImageSized(item))
        return Kind::Photo;
    if (item.channels() == 4 && isFloat(inspected.tensor.dtype()) && !inspected.tensor.imageFile)
        return edgeAgreementOf(item) < kColourAgreement ? Kind::Features : Kind::Photo;
    if (item.channels() > 1)
        return Kind::Photo;
    if (values.structureless && !inspected.tensor.imageFile)
        return inspected.tensor.rank() == 2 ? Kind::Other : Kind::Features;
    return values.recipe && !values.white && hasDetail(item) ? Kind::Photo : Kind::Map;
}

} // namespace

InterpretedTensor withKind(InterpretedTensor plain, const Clues& clues) {
    const std::optional<AxesReading> known = knownAxes(plain, clues);
    const std::optional<Kind> chosen = plain.choices.kind;
    if (chosen && !kTables.contains(*chosen) && plain.tensor.rank() < 2)
        reject("the shape {} cannot be read as {}", shapeText(plain.tensor.shape), nameOf(*chosen));
    const auto axesOfChosen = [&] { return known ? known->value : axesAs(*chosen, plain); };
    const KindGuess guess = chosen ? KindGuess{*chosen, axesOfChosen()} : guessKind(plain, clues, known);
    KindReading kind{guess.kind, chosen ? Basis::Chosen : Basis::Inferred, !chosen && guess.kind == Kind::Photo};
    if (!chosen && known && known->basis == Basis::Declared && kindByAxes(known->value))
        kind.basis = Basis::Declared;
    if (known)
        plain.meaning.axes = *known;
    plain.meaning.readAs(kind, guess.axes, plain.tensor, plain.choices);
    return plain;
}

void settleKind(InterpretedTensor& inspected) {
    Interpretation& meaning = inspected.meaning;
    if (!std::exchange(meaning.kind.tentative, false) || !meaning.is(Kind::Photo))
        return;
    const Kind kind = kindByValues(inspected);
    if (kind == Kind::Photo)
        return;
    meaning.readAs({kind}, Axes(inspected.axes()), inspected.tensor, inspected.choices);
    meaning.values.recipe.reset();
}

} // namespace ti
