#include "ui/dialogs/contract/rule_control.hpp"

#include "core/base/strings.hpp"
#include "core/meaning/recipes/recipe.hpp"
#include "core/tensor/dtype.hpp"
#include "ui/dialogs/contract/size_control.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/controls/input.hpp"
#include "ui/widgets/layout/boxes.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace ti::ui {
namespace {

/// The first entry stands for no rule.
QComboBox* choiceAmong(const QString& none, QStringList values, const QString& text, const OnRuleEdit& onEdit) {
    if (!text.isEmpty() && !values.contains(text))
        values << text;
    auto* box = new QComboBox;
    ignoreWheel(box);
    box->addItems(QStringList{none} + values);
    box->setCurrentIndex(static_cast<int>(values.indexOf(text)) + 1);
    QObject::connect(box, &QComboBox::activated, box, [values, onEdit](int index) { onEdit(values.value(index - 1)); });
    return box;
}

QWidget* switchFor(const QString& words, bool usual, const QString& text, const OnRuleEdit& onEdit) {
    auto* box = new QCheckBox(words);
    box->setChecked(text.isEmpty() ? usual : text == "true");
    QObject::connect(box, &QCheckBox::toggled, box,
                     [usual, onEdit](bool on) { onEdit(on == usual ? "" : QVariant(on).toString()); });
    return box;
}

/// The value below `least` stands for no rule.
QWidget* countFrom(int least, const QString& none, const QString& text, const OnRuleEdit& onEdit) {
    auto* box = new QSpinBox;
    ignoreWheel(box);
    box->setRange(least - 1, std::numeric_limits<int>::max());
    box->setSpecialValueText(none);
    box->setValue(text.isEmpty() ? least - 1 : text.toInt());
    QObject::connect(box, &QSpinBox::valueChanged, box,
                     [least, onEdit](int value) { onEdit(value < least ? "" : QString::number(value)); });
    return box;
}

QLineEdit* fieldFor(const QString& hint, const QString& text, const OnRuleEdit& onEdit) {
    auto* field = new QLineEdit(text);
    field->setPlaceholderText(hint);
    QObject::connect(field, &QLineEdit::textEdited, field, onEdit);
    return field;
}

QWidget* sizesFor(const QString& text, const OnRuleEdit& onEdit) {
    auto* sizes = new SizeControl(text.isEmpty() ? SizeRange{} : SizeRange::parse(text.toStdString()),
                                  labelOf(RuleKey::LongSide));
    QObject::connect(sizes, &SizeControl::edited, sizes,
                     [sizes, onEdit] { onEdit(sizes->range().isFree() ? "" : qs(sizes->range().text())); });
    return sizes;
}

/// Offers the known recipes, and two fields for a custom mean and std.
QWidget* recipeFor(const QString& text, const OnRuleEdit& onEdit) {
    const QString own = QObject::tr("custom mean and std");
    QStringList names{own};
    for (const Recipe& recipe : allRecipes())
        if (!recipe.meanOnly && !recipe.name.ends_with("-reversed"))
            names << qs(recipe.name);
    const bool hasOwn = text.contains('/');
    auto* mean = new QLineEdit(hasOwn ? text.section('/', 0, 0).trimmed().remove('[').remove(']') : "");
    auto* deviation = new QLineEdit(text.section('/', 1).trimmed().remove('[').remove(']'));
    const auto takeOwn = [=] { onEdit(mean->text() + " / " + deviation->text()); };
    for (const auto& [field, hint] :
         {std::pair{mean, "mean: 0.5, 0.4, 0.3"}, std::pair{deviation, "std: 0.2, 0.2, 0.2"}}) {
        field->setPlaceholderText(hint);
        field->setAccessibleName(hint);
        QObject::connect(field, &QLineEdit::textEdited, field, takeOwn);
    }
    QWidget* constants = widgetWith(column({mean, deviation}, kUnit / 2));
    QComboBox* listed = choiceAmong(QObject::tr("any"), names, hasOwn ? own : text, [=](const QString& name) {
        constants->setVisible(name == own);
        if (name == own)
            takeOwn();
        else
            onEdit(name);
    });
    listed->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (int at = 0; at < listed->count(); ++at)
        if (const Recipe* recipe = findRecipe(listed->itemText(at).toStdString()))
            listed->setItemText(at, qs(recipe->name + ": " + recipe->scaling.description()));
    listed->setAccessibleName(labelOf(RuleKey::Recipe));
    QWidget* both = widgetWith(column({listed, constants}, kUnit / 2));
    both->setFocusProxy(listed);
    constants->setVisible(hasOwn);
    return both;
}

QStringList dtypeNames() {
    QStringList names;
    for (const DTypeInfo& info : allDTypes())
        names << qs(info.name);
    return names;
}

} // namespace

QWidget* controlFor(RuleKey key, const QString& text, const QStringList& otherTensors, const OnRuleEdit& onEdit) {
    const QString any = QObject::tr("any");
    switch (key) {
    case RuleKey::LongSide: return sizesFor(text, onEdit);
    case RuleKey::DType: return choiceAmong(any, dtypeNames(), text, onEdit);
    case RuleKey::Range: return choiceAmong(any, {"raw", "normalized", "standardized", "unusual"}, text, onEdit);
    case RuleKey::Device: return choiceAmong(any, {"cpu", "cuda", "cuda:0", "cuda:1", "mps", "xla"}, text, onEdit);
    case RuleKey::Recipe: return recipeFor(text, onEdit);
    case RuleKey::Order: return choiceAmong(any, {"rgb", "bgr"}, text, onEdit);
    case RuleKey::Finite: return switchFor(QObject::tr("No NaN or Inf"), true, text, onEdit);
    case RuleKey::Varied: return switchFor(QObject::tr("Items are not all blank or the same"), false, text, onEdit);
    case RuleKey::Classes: return countFrom(1, QObject::tr("not class ids"), text, onEdit);
    case RuleKey::Masks: return choiceAmong(QObject::tr("not a mask"), otherTensors, text, onEdit);
    case RuleKey::Real: return choiceAmong(QObject::tr("1 (default)"), {"0", "1", "255"}, text, onEdit);
    default: return fieldFor(qs(kindOf(key).methods->hint), text, onEdit);
    }
}

QString labelOf(RuleKey key) {
    switch (key) {
    case RuleKey::LongSide: return QObject::tr("Longer side");
    case RuleKey::Order: return QObject::tr("Channel order");
    case RuleKey::Ignore: return QObject::tr("Other ids allowed");
    case RuleKey::Masks: return QObject::tr("Mask for");
    case RuleKey::Real: return QObject::tr("Mask value for real pixels");
    default: return qs(capitalized(std::string(nameOf(key))));
    }
}

} // namespace ti::ui
