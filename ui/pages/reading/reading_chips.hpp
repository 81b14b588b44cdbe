#pragma once

#include "ui/pages/reading/readings_drawer.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/layout/tool_row.hpp"

namespace ti::ui {

/// The header buttons that show a document's layout and shape, channel order and recipe. Each opens previews of the
/// alternatives.
class ReadingChips : public QObject {
public:
    enum class Room : std::uint8_t {
        Ample,
        Tight, ///< The chip omits the shape, which the caller shows elsewhere.
    };

    /// The caller places the three chips.
    explicit ReadingChips(ReadingsDrawer& drawer, Room room = Room::Ample);

    [[nodiscard]] Button* layoutChip() const { return m_chips[0]; }
    [[nodiscard]] Button* orderChip() const { return m_chips[1]; }
    [[nodiscard]] Button* recipeChip() const { return m_chips[2]; }
    /// Updates the chips, and hides those that do not apply. The document may be null or still loading.
    void present(Document* document, ToolRow& row);

private:
    Room m_room;
    QPointer<Document> m_document;
    std::array<Button*, 3> m_chips{new Button, new Button, new Button}; ///< In the order of `ReadingsModel::Subject`.
};

} // namespace ti::ui
