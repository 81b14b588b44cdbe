#include "ui/pages/reading/reading_chips.hpp"

#include "core/report/verdict.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/value_text.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {
namespace {

bool misses(const Inspection& inspection, std::initializer_list<std::string_view> keys) {
    return std::ranges::any_of(inspection.mismatches,
                               [&](const Mismatch& mismatch) { return std::ranges::count(keys, mismatch.key) > 0; });
}

Tone toneOfHarm(const Inspection& inspection, std::initializer_list<Harm> harms) {
    const Finding* finding = inspection.harmTo(harms);
    return finding != nullptr ? toneOf(*finding) : Tone::Neutral;
}

QString layoutTitle(const Inspection& inspection) {
    QString title = sizesText(inspection.tensor.shape);
    if (inspection.layout() != Layout::None)
        title.prepend(qs(nameOf(inspection.layout())) + (inspection.meaning.axes.ambiguous ? "? " : " "));
    return inspection.choices.otherMemoryOrder ? QObject::tr("%1, other order").arg(title) : title;
}

} // namespace

ReadingChips::ReadingChips(ReadingsDrawer& drawer) {
    named("layoutChip", layoutChip())->describe(tr("Layout and shape. Show every layout (Shift+L)"));
    named("orderChip", orderChip())->describe(tr("Channel order. Show both (Shift+B)"));
    named("recipeChip", recipeChip())
        ->describe(tr("How the values were scaled. Show it under other recipes (Shift+R)"));
    layoutChip()->setFont(fontOf(Type::Mono));
    for (std::size_t at = 0; at < m_chips.size(); ++at) {
        const auto subject = static_cast<ReadingsModel::Subject>(at);
        Button* chip = m_chips[at];
        chip->showArrow();
        chip->setCheckable(true);
        connect(chip, &Button::clicked, this, [this, &drawer, subject] { drawer.toggle(m_document, subject); });
        connect(&drawer.model(), &ReadingsModel::changed, this, [this, &model = drawer.model(), chip, subject] {
            chip->setChecked(m_document && model.document() == m_document && model.subject() == subject);
        });
    }
}

void ReadingChips::present(Document* document, ToolRow& row) {
    m_document = document;
    const Inspection* inspection = document != nullptr ? document->inspection() : nullptr;
    const bool complete = inspection != nullptr && document->content().complete;
    row.offer(layoutChip(), inspection != nullptr);
    row.offer(orderChip(), complete && inspection->meaning.hasColours);
    row.offer(recipeChip(), complete && !inspection->meaning.is(Kind::Other) && !showsPlanes(*inspection));
    if (inspection == nullptr)
        return;
    layoutChip()->setText(layoutTitle(*inspection));
    layoutChip()->setTone(misses(*inspection, {"layout", "shape", "axes", "rank"})
                              ? Tone::Fault
                              : toneOfHarm(*inspection, {Harm::Axes, Harm::Rows}));
    orderChip()->setText(qs(orderTitle(*inspection)));
    orderChip()->setTone(misses(*inspection, {"order"}) ? Tone::Fault : Tone::Neutral);
    recipeChip()->setText(qs(recipeTitle(*inspection)));
    recipeChip()->setTone(misses(*inspection, {"recipe", "range"}) ? Tone::Fault
                                                                   : toneOfHarm(*inspection, {Harm::Values}));
}

} // namespace ti::ui
