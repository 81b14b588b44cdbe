#include "core/meaning/kinds/kind_guess.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"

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

} // namespace ti
