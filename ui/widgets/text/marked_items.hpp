#pragma once

#include <QStyledItemDelegate>
#include <QTreeView>

namespace ti::ui {

/// Draws a list's rows as an outcome's mark and a name, with figures below or a word beside it.
class MarkedItems : public QStyledItemDelegate {
public:
    static constexpr int kToneRole = Qt::UserRole;      ///< Absent for a row with no mark.
    static constexpr int kAsideRole = Qt::UserRole + 1; ///< At the right.
    /// Below the name: a list of texts, of which the first that fits is shown.
    static constexpr int kFiguresRole = Qt::UserRole + 2;
    static constexpr int kFirstFreeRole = Qt::UserRole + 3;

    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

/// Gives a tree these rows, on the panel's own ground.
void dressAsList(QTreeView& tree);

} // namespace ti::ui
