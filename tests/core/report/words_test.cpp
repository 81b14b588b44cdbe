#include "core/inspector/inspector.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/html/html.hpp"
#include "core/report/inspection_text.hpp"
#include "core/rules/expectations.hpp"
#include "tests/support/tinspect.hpp"

#include <set>

using namespace ti;
using namespace ti::test;

class WordsTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    static QString qs(const std::string& text) { return QString::fromStdString(text); }

    InspectedSample examineFile(const QString& file, const InspectOptions& options = {}) {
        const Inspector inspector;
        return inspector.inspect(inspector.load(inspector.open(Path((m_fixtures / file).toStdString()))), options);
    }

    InspectedSample examine(const QString& name, const InspectOptions& options = {}) {
        return examineFile(m_fixtures.text("make", {name}), options);
    }

    Inspection inspectionOf(const QString& name, const InspectOptions& options = {}) {
        return *examine(name, options).inspection;
    }

    Comparison comparisonOf(const QString& a, const QString& b) {
        return *Inspector().compare(examine(a), examine(b)).comparison;
    }

    /// Each line after "+" for a pass, "-" for a failure, "?" for what is unchecked, or "." for a remark.
    static QStringList linesOf(const Inspection& inspection) {
        QStringList lines;
        for (const auto& [status, text] : checklistOf(inspection))
            lines << QString(status ? "+-?"[static_cast<int>(*status)] : '.') + qs(text);
        return lines;
    }

private slots:
    void aClearVerdictSaysWhatTheValuesAreAndWhatWasNotChecked() {
        const Inspection unit = inspectionOf("unit");
        QCOMPARE(qs(verdictOf(unit).outcomeLabel), "Nothing found");
        QCOMPARE(qs(verdictText(unit)),
                 "Values run from 0 to 1 (divided by 255). Not checked: what your model expects.");
        QCOMPARE(qs(verdictOf(inspectionOf("imagenet")).detail), "Mean 0.485, 0.456, 0.406; std 0.229, 0.224, 0.225.");
    }

    void aFaultNamesItsItemAndHowFarItsValuesReach() {
        const VerdictWords words = verdictOf(inspectionOf("one item standardized twice"));
        QCOMPARE(qs(words.outcomeLabel), "Fault in 1 of 4 items");
        QCOMPARE(qs(words.title), "Item 2 was standardized twice");
        // -0.485 / 0.229 and (1 - 0.406) / 0.225.
        QCOMPARE(qs(words.detail), "Its values reach " + m_fixtures.text("lowest_standardized_twice") +
                                       "; they should stay between -2.1 and 2.6.");
        QCOMPARE(qs(verdictOf(inspectionOf("one blank item")).title), "Item 1 is blank");
    }

    void aMismatchIsGivenInWords() {
        const VerdictWords words =
            verdictOf(inspectionOf("unit", {.expectations = {parseExpectation("recipe=imagenet")}}));
        QCOMPARE(qs(words.outcomeLabel), "Not as expected");
        QCOMPARE(missingWords(qs(words.detail), {"Expected ImageNet's mean and std", "0 to 1"}), "");
    }

    void aGuessDoesNotReadAsAFact() {
        const Inspection resized = inspectionOf("resized as floats");
        QVERIFY(qs(recipeTitle(resized)).endsWith(", likely"));
        QVERIFY(qs(verdictOf(resized).title).contains("likely", Qt::CaseInsensitive));
        QCOMPARE(qs(orderTitle(inspectionOf("imagenet"))), "RGB, likely");
        QCOMPARE(qs(orderTitle(inspectionOf("pixels", {.choices = {.order = ChannelOrder::Bgr}}))), "BGR");
        QCOMPARE(qs(orderTitle(inspectionOf("labels"))), "Order unknown");
    }

    void aMeasuredMeanIsARange() {
        // 102 / 255 and 122 / 255.
        QCOMPARE(
            missingWords(qs(verdictOf(inspectionOf("own constants")).detail), {"std 0.31, mean between 0.40 and 0.48"}),
            "");
    }

    void theChecklistHasOnlyWhatRanAndFoundNothing() {
        QCOMPARE(linesOf(inspectionOf("imagenet")),
                 QStringList({"+No NaN or Inf", "+No blank or repeated items", "?Channel order: likely RGB",
                              "?Not checked: what your model expects"}));
        QVERIFY(linesOf(inspectionOf("one blank item")).filter("blank").empty());
        QVERIFY(linesOf(inspectionOf("one item of NaN")).filter("NaN").empty());
        QCOMPARE(linesOf(inspectionOf("pixels", {.choices = {.order = ChannelOrder::Rgb}})),
                 QStringList({".Channel order: RGB, as stated", "?Not checked: what your model expects"}));
        const InspectOptions twoWrong{.expectations = {parseExpectation("dtype=float16"), parseExpectation("rank=2")}};
        QCOMPARE(linesOf(inspectionOf("unit", twoWrong)).front(), "-Not as expected: dtype and rank");
    }

    void chipsNameWhatTheValuesAre() {
        for (const auto& [name, title] : {std::pair{"unit", "0 to 1"},
                                          {"pixels", "0 to 255"},
                                          {"imagenet", "ImageNet mean and std"},
                                          {"own constants", "Own constants"},
                                          {"12 bits", "12 bits"},
                                          {"labels", "Label ids"}})
            QCOMPARE(qs(recipeTitle(inspectionOf(name))), title);
    }

    void noTwoRecipesOrFindingsShareATitle() {
        std::set<std::string> titles;
        for (const Recipe& recipe : allRecipes())
            QVERIFY2(titles.insert(recipeTitle(recipe)).second, recipe.name.c_str());
        for (std::size_t at = 0; at < allFindingKinds().size(); ++at) {
            const std::string title = shortTitleOf(static_cast<FindingId>(at));
            QVERIFY2(titles.insert(title).second && std::ranges::count(title, ' ') < 3, title.c_str());
        }
    }

    void constantsKeepTheUnitsThatTheyAreKnownIn() {
        QCOMPARE(qs(recipeNamed("symmetric").scaling.description()), "mean 0.5; std 0.5");
        QCOMPARE(qs(recipeNamed("face").scaling.description()), "mean 127.5; std 128 in 0..255 units");
        QCOMPARE(qs(recipeNamed("caffe").scaling.description()), "mean 103.939, 116.779, 123.68 in 0..255 units");
    }

    void theBlockShortensOnlyLongerLists() {
        const Inspection five = inspectionOf("five channels");
        QCOMPARE(missingWords(qs(blockText(five, 2)), {"mean: [0, 1, ... 3 more]\n", "std:  [0, 0, ... 3 more]\n"}),
                 "");
        QCOMPARE(missingWords(qs(blockText(five)), {"mean: [0, 1, 2, 3, 4]\n"}), "");
        QCOMPARE(blockText(five, 5), blockText(five));
    }

    void aComparisonHasALabelAndAnOutcome() {
        const auto verify = [&](const char* a, const char* b, const char* outcomeLabel, Outcome outcome) {
            const Comparison comparison = comparisonOf(a, b);
            QCOMPARE(qs(verdictOf(comparison).outcomeLabel), outcomeLabel);
            QCOMPARE(comparison.outcome(), outcome);
        };
        verify("unit", "unit", "Identical", Outcome::Clear);
        verify("planes", "planes reversed", "Explained by 1 cause", Outcome::Suspect);
        verify("planes", "another photo", "Different", Outcome::Fault);
        verify("source", "centre crop", "Pipeline recovered", Outcome::Clear);
        verify("source", "centre crop as BGR", "Explained by 5 causes", Outcome::Suspect);
    }

    void aPipelineThatGivesAMismatchIsAFault() {
        const InspectedSample wrong = examine("centre crop", {.expectations = {parseExpectation("dtype=float16")}});
        QCOMPARE(Inspector().compare(examine("source"), wrong).comparison->outcome(), Outcome::Fault);
    }

    void stepsHaveTitlesAndOnlyTheMistakeIsUnintended() {
        const Comparison comparison = comparisonOf("source", "centre crop as BGR");
        QStringList steps;
        for (const Cause& cause : comparison.causes)
            steps << qs(titleOf(cause)) + (comparison.isIntended(cause) ? "" : "!");
        QCOMPARE(steps, QStringList({"Laid out as CHW", "Resized to 150 by 100", "Centre crop, 80 by 80",
                                     "Channels reversed!", "Prepared with ImageNet's mean and std"}));
        QCOMPARE(qs(verdictOf(comparison).title), "Channels reversed");
    }

    void theCroppedRegionIsInTheSourceAsStored() {
        // Columns 35 to 115 and rows 10 to 90 at half the size.
        QCOMPARE(comparisonOf("source", "centre crop").croppedRegionOfA(), std::optional(Rect{70, 20, 160, 160}));
        QVERIFY(!comparisonOf("planes", "planes reversed").croppedRegionOfA());
        for (const int turns : {0, 1, 2, 3}) {
            for (const bool mirrored : {false, true}) {
                const InspectedSample crop = examineFile(m_fixtures.text("turned_crop", {turns, mirrored}));
                const Compared compared = Inspector().compare(examine("source"), crop);
                QCOMPARE(compared.comparison->croppedRegionOfA(), std::optional(Rect{20, 30, 230, 160}));
            }
        }
    }

    void whereAIsTheCropTheRegionIsInB() {
        const InspectedSample crop = examineFile(m_fixtures.text("turned_crop", {0, false}));
        const Compared compared = Inspector().compare(crop, examine("source"));
        QVERIFY(!compared.comparison->croppedRegionOfA());
        QCOMPARE(compared.comparison->croppedRegionOfB(), std::optional(Rect{20, 30, 230, 160}));
    }

    void thePageGoesFromTheOutcomeToTheReport() {
        const QString page = qs(reportHtml(inspectionOf("one item standardized twice"), "<name>"));
        qsizetype at = page.indexOf("<body>");
        for (const char* part : {"&lt;name&gt;", "Fault in 1 of 4 items", "Item 2 was", "Its values reach", ">Fix<",
                                 "No NaN or Inf", "Item 2, corrected", "class=\"lane\"", "[inspector]"}) {
            at = page.indexOf(part, at);
            QVERIFY2(at >= 0, part);
        }
        QVERIFY(!page.contains("<name>"));
    }
};

QTEST_GUILESS_MAIN(WordsTest)
#include "words_test.moc"
