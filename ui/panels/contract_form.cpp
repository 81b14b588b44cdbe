#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/output_file.hpp"
#include "ui/panels/shared.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>
#include <fmt/format.h>

namespace ti::ui {
namespace {

using Text = std::string;

Index integerOf(const Text& word) {
    const auto number = parseInteger(word);
    if (!number)
        reject("'{}' is not a whole number", printable(word));
    return *number;
}

template <class Read>
auto eachWord(const Text& text, Read read) {
    std::vector<decltype(read(text))> items;
    for (const Text& word : split(text, ", ()[]"))
        items.push_back(read(word));
    return items;
}

template <class Value>
Text nameOr(const std::optional<Value>& value) {
    return value ? Text(nameOf(*value)) : "";
}

Text recipeField(const TensorRules& rules) {
    if (!rules.recipe || !rules.recipe->isCustom())
        return rules.recipe ? rules.recipe->name : "";
    return numbersText(rules.recipe->scaling.mean, 9) + " / " + numbersText(rules.recipe->scaling.deviation, 9);
}

void readRecipe(const Text& text, TensorRules& rules) {
    const std::vector<Text> parts = split(text, "/");
    rules.recipe = parts.size() == 2 ? recipeWith(parseScaling(parts[0], parts[1])) : recipeNamed(text);
}

/// An empty field is no rule.
struct Field {
    const char* key;
    const char* hint;
    Text (*show)(const TensorRules&);
    void (*read)(const Text&, TensorRules&);
};

using In = const TensorRules&;
using Out = TensorRules&;

constexpr std::array kFields{
    Field{"name", "the entry's name in the file", [](In r) { return r.name; },
          [](const Text& t, Out r) { r.name = t; }},
    Field{"axes", "batch, channel, height, width", [](In r) { return r.axes ? joined(*r.axes) : ""; },
          [](const Text& t, Out r) { r.axes = eachWord(t, lowered); }},
    Field{"shape", "1..32, 3, 224, *", [](In r) { return r.shape ? r.shapeText() : ""; },
          [](const Text& t, Out r) { r.shape = eachWord(t, SizeRange::parse); }},
    Field{"dtype", "float32", [](In r) { return nameOr(r.dtype); },
          [](const Text& t, Out r) { r.dtype = parseDType(t); }},
    Field{"range", "raw, normalized or standardized", [](In r) { return nameOr(r.range); },
          [](const Text& t, Out r) { r.range = parseRange(t); }},
    Field{"device", "cpu or cuda", [](In r) { return r.device.value_or(""); },
          [](const Text& t, Out r) { r.device = t; }},
    Field{"recipe", "imagenet, or mean / std as 0.5,0.4,0.3 / 0.2", recipeField, readRecipe},
    Field{"order", "rgb or bgr", [](In r) { return nameOr(r.order); },
          [](const Text& t, Out r) { r.order = parseOrder(t); }},
    Field{"finite", "false to allow NaN and Inf", [](In r) { return Text(r.finite ? "" : "false"); },
          [](const Text& t, Out r) {
              if (lowered(t) != "true" && lowered(t) != "false")
                  reject("expected true or false");
              r.finite = lowered(t) == "true";
          }},
    Field{"classes", "the number of class ids", [](In r) { return r.classes ? std::to_string(*r.classes) : ""; },
          [](const Text& t, Out r) { r.classes = integerOf(t); }},
    Field{"ignore", "-100, 255", [](In r) { return fmt::format("{}", fmt::join(r.ignore, ", ")); },
          [](const Text& t, Out r) { r.ignore = eachWord(t, integerOf); }},
    Field{"masks", "the tensor that this one is a mask for", [](In r) { return r.masks.value_or(""); },
          [](const Text& t, Out r) { r.masks = t; }},
    Field{"real", "the mask's value for real elements: 1", [](In r) { return r.masks ? numberText(r.real) : ""; },
          [](const Text& t, Out r) { r.real = static_cast<double>(integerOf(t)); }},
};

class ContractForm : public QDialog {
public:
    ContractForm(Workspace& workspace, const Contract& contract, QWidget* parent)
        : QDialog(parent), m_workspace(workspace) {
        setObjectName("contractForm");
        setWindowTitle(tr("Contract"));
        setAttribute(Qt::WA_DeleteOnClose);
        setMinimumWidth(540);
        for (const TensorRules& rules : contract.tensors)
            addTensor(rules);
        m_tabs->setTabsClosable(true);
        m_status->setText(contract.notes.empty()
                              ? tr("An empty field is no rule, except that NaN and Inf fail unless finite is false.")
                              : qs(joined(contract.notes, " ")).left(400));
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        QPushButton* save = buttons->addButton(tr("Use and &save..."), QDialogButtonBox::ActionRole);
        QPushButton* add = buttons->addButton(tr("&Add tensor"), QDialogButtonBox::ResetRole);
        buttons->button(QDialogButtonBox::Ok)->setText(tr("Use"));
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(m_tabs);
        layout->addWidget(m_status);
        layout->addWidget(buttons);
        connect(m_tabs, &QTabWidget::tabCloseRequested, this, [this](int index) { delete m_tabs->widget(index); });
        connect(add, &QPushButton::clicked, this,
                [this] { m_tabs->setCurrentIndex(addTensor({"tensor" + std::to_string(m_tabs->count())})); });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] { apply(); });
        connect(save, &QPushButton::clicked, this, [this] {
            if (apply())
                askToSaveContract(m_workspace, parentWidget());
        });
    }

private:
    int addTensor(const TensorRules& rules) {
        auto* page = new QWidget;
        auto* form = new QFormLayout(page);
        for (const Field& field : kFields) {
            auto* edit = new QLineEdit(qs(field.show(rules)));
            edit->setObjectName(field.key);
            edit->setPlaceholderText(field.hint);
            form->addRow(field.key, edit);
        }
        return m_tabs->addTab(page, qs(rules.name).replace("&", "&&"));
    }

    bool apply() {
        try {
            Contract contract;
            for (int tab = 0; tab < m_tabs->count(); ++tab) {
                TensorRules& rules = contract.tensors.emplace_back(TensorRules{"input"});
                for (const Field& field : kFields)
                    if (const Text text =
                            m_tabs->widget(tab)->findChild<QLineEdit*>(field.key)->text().trimmed().toStdString();
                        !text.empty())
                        naming(rules.name + " " + field.key, [&] { field.read(text, rules); });
            }
            // Through the file's own reader, so that what is accepted here can be opened again.
            m_workspace.setContract(std::make_shared<const Contract>(parseContract(contractJson(contract))),
                                    tr("the unsaved contract"));
            accept();
            return true;
        } catch (const InputError& error) {
            m_status->setText(tr("Not applied: %1").arg(qs(error.what())));
            return false;
        }
    }

    Workspace& m_workspace;
    QTabWidget* m_tabs = new QTabWidget;
    QLabel* m_status = label({}, Type::Body, "formStatus");
};

} // namespace

void showContractForm(Workspace& workspace, const Contract& contract, QWidget* parent) {
    (new ContractForm(workspace, contract, parent))->open();
}

void askToSaveContract(Workspace& workspace, QWidget* parent) {
    const QString& own = workspace.contractName();
    const QString beside =
        QDir::isAbsolutePath(own) || workspace.current() == nullptr ? own : workspace.current()->origin().path;
    askForPaths(parent, QObject::tr("Save the contract beside the model"), "Contract (*.json)",
                QFileInfo(beside).dir().filePath("contract.json"),
                [&workspace, contract = workspace.contract()](const QStringList& paths) {
                    workspace.write(
                        paths[0],
                        [contract](const Path& path, const std::vector<Path>& inputs, const Control&) {
                            // A model's config is an input too, whereas a contract may be saved over.
                            if (std::filesystem::exists(path))
                                naming(printable(textOf(path)) + " is not a contract, and is kept",
                                       [&] { return parseContract(InputFile::open(path).bytes().text()); });
                            writeAtomically(path, {contractJson(*contract)}, inputs);
                        },
                        [&workspace, path = paths[0]] { workspace.renameContract(path); });
                });
}

} // namespace ti::ui
