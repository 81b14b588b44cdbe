#pragma once

#include <QStyledItemDelegate>
#include <QTreeView>

namespace ti::ui {

/// Draws a list row as an outcome icon and a name, with an optional subtitle below it or text at its right.
class OutcomeDelegate : public QStyledItemDelegate {
public:
    static constexpr int kToneRole = Qt::UserRole;          ///< It is unset for a row without an icon.
    static constexpr int kRightTextRole = Qt::UserRole + 1; ///< The text at the right of the row.
    /// A list of alternative subtitles, of which the first that fits is shown.
    static constexpr int kSubtitlesRole = Qt::UserRole + 2;
    static constexpr int kFirstFreeRole = Qt::UserRole + 3;

    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

/// Makes a tree use this delegate, on the panel's background.
void useOutcomeDelegate(QTreeView& tree);

} // namespace ti::ui
