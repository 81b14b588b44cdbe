#include "core/io/files/input_file.hpp"
#include "tests/fuzz/parsers.hpp"

#include <QTest>

#include <map>
#include <random>

using namespace ti;
using namespace ti::test;

/// Uses core directly, to try thousands of files in a second.
class DamageTest : public QObject {
    Q_OBJECT

    static Bytes mutated(const Bytes& original, int round, std::mt19937& random) {
        std::string bytes(original.text());
        for (int flip = 0; flip <= round % 3; ++flip)
            bytes[random() % bytes.size()] = static_cast<char>(random());
        return Bytes::owning(bytes);
    }

private slots:
    void mutatedArchivesAndImagesAreReadOrRejected() {
        std::mt19937 random(2);
        for (const auto& [name, parser] : std::map<std::string, std::string>{{"mixed.npz", "zip"},
                                                                             {"nested.pt", "zip"},
                                                                             {"colour.bmp", "bmp"},
                                                                             {"palette.bmp", "bmp"},
                                                                             {"ome.txt", "tiff"},
                                                                             {"imagej.txt", "tiff"},
                                                                             {"tifffile.txt", "tiff"}}) {
            const InputFile file = InputFile::open(TI_ROOT "/tests/data/files/" + name);
            QVERIFY2(exercise(parser, file.bytes()) > 0, name.c_str());
            for (int round = 0; round < 1500; ++round)
                QVERIFY(exercise(parser, mutated(file.bytes(), round, random)) <= 4);
        }
    }

    void mutatedTypesAndMetadataAreReadOrRejected() {
        std::mt19937 random(4);
        const InputFile file = InputFile::open(TI_ROOT "/tests/data/files/tv_sample.pkl");
        QCOMPARE(exercise("pickle", file.bytes()), 6);
        for (int round = 0; round < 5000; ++round)
            exercise("pickle", mutated(file.bytes(), round, random));
    }

    void anyDescriptionOfCameraFramesIsReadOrRejected() {
        std::mt19937 random(3);
        Index read = 0;
        for (int round = 0; round < 5000; ++round) {
            std::string bytes(6 + 24 * (random() % 40), '\0');
            for (char& byte : bytes)
                byte = static_cast<char>(random() % 5 * 2);
            bytes[0] = static_cast<char>(round % 8);
            read += exercise("frames", Bytes::owning(bytes));
        }
        QVERIFY(read > 0);
    }

    void mutatedFilesAreReadOrRejected() {
        std::mt19937 random(1);
        for (const auto& [name, parser] : std::map<std::string, std::string>{{"plain.npy", "npy"},
                                                                             {"dict.npy", "npy"},
                                                                             {"nested.pkl", "pickle"},
                                                                             {"dumped_torch.pkl", "dumped"},
                                                                             {"dumped_jax.pkl", "dumped"},
                                                                             {"dumped_transposed.pkl", "dumped"},
                                                                             {"legacy.pth", "pickle"},
                                                                             {"torch.safetensors", "safetensors"},
                                                                             {"typed.pb", "onnx"}}) {
            const InputFile file = InputFile::open(TI_ROOT "/tests/data/files/" + name);
            QVERIFY2(exercise(parser, file.bytes()) > 0, name.c_str());
            for (int round = 0; round < 1500; ++round)
                QVERIFY(exercise(parser, mutated(file.bytes(), round, random)) <= 4);
            // Less the last three bytes, which in the ONNX message are only its optional name.
            for (Index size = 1; size < file.bytes().size() - 3; ++size)
                QVERIFY2(exercise(parser, file.bytes().slice(0, size)) == 0, name.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(DamageTest)
#include "damage_test.moc"
