#include "tests/fuzz/parsers.hpp"
#include "tests/support/scratch.hpp"

#include <numeric>
#include <random>

using namespace ti;
using namespace ti::test;

class FormatsTest : public QObject {
    Q_OBJECT
    Scratch m_scratch;

    static Source fixture(const std::string& name) { return Source::open(TI_ROOT "/tests/data/files/" + name); }

private slots:
    void readsWhatTheRealLibrariesWrote() {
        std::vector<double> counting(24);
        std::iota(counting.begin(), counting.end(), 0);
        for (const auto& [name, dtype] : std::map<std::string, std::string_view>{{"plain.npy", "float32"},
                                                                                 {"fortran_big_endian.npy", "int16"},
                                                                                 {"dict.npy", "float32"},
                                                                                 {"bfloat16.npy", "bfloat16"},
                                                                                 {"mixed.npz", "float32"},
                                                                                 {"nested.pt", "float32"},
                                                                                 {"view.pt", "float32"},
                                                                                 {"negated.pt", "float32"},
                                                                                 {"parameter.pt", "float32"},
                                                                                 {"tv_image.pt", "uint8"},
                                                                                 {"uint16.pt", "uint16"},
                                                                                 {"quantized.pt", "uint8"},
                                                                                 {"numpy_inside.pt", "float32"},
                                                                                 {"legacy.pth", "float32"},
                                                                                 {"protocol5.pt", "float16"},
                                                                                 {"torch.safetensors", "bfloat16"},
                                                                                 {"flax.safetensors", "float32"},
                                                                                 {"raw.pb", "float32"},
                                                                                 {"typed.pb", "float16"}}) {
            const Source source = fixture(name);
            const Tensor tensor = source.load(source.choose());
            QVERIFY2(tensor.shape == Shape({2, 3, 4}) && valuesOf(tensor) == counting &&
                         nameOf(tensor.dtype()) == dtype,
                     name.c_str());
        }
        QCOMPARE(fixture("nested.pt").choose().name, "batch.views.1");
        QCOMPARE(fixture("flax.safetensors").choose().load().backend, Backend::Jax);
        QVERIFY(rejectionOf(fixture("mixed.npz").choose("z").load).contains("complex"));
        QVERIFY(rejectionOf(fixture("mixed.npz").choose("names").load).contains("strings"));
    }

    void picturesGiveTheSamplesThatPillowStored() {
        const QStringList names = m_scratch
                                      .python(R"(
p = Image.fromarray(photo(1, 37, 23))
made = {f'{mode}.{kind}': p.convert(mode) for kind, modes in dict(png='RGB RGBA LA P', tif='RGB RGBA P F', bmp='RGB P', gif='P',
        ppm='RGB', pgm='L', jpg='RGB L CMYK', webp='RGB').items() for mode in modes.split()}
made['deep.png'] = Image.fromarray(photo()[..., 0].astype(np.uint16) * 250)
for name, picture in made.items():
    picture.save(name, lossless=True)
    np.save(name + '.npy', np.asarray(Image.open(name)))
print(*made))")
                                      .split(' ');
        for (const QString& name : names) {
            const Tensor ours = m_scratch.load(name);
            const Tensor pillows = m_scratch.load(name + ".npy");
            QVERIFY2(ours.shape == pillows.shape && valuesOf(ours) == valuesOf(pillows), qPrintable(name));
            m_scratch.python(
                QString("d = open('%1', 'rb').read(); open('cut-%1', 'wb').write(d[:len(d) * 2 // 3])").arg(name));
            QVERIFY2(rejectionOf([&] { return m_scratch.load("cut-" + name); }).contains("cut-" + name),
                     qPrintable(name));
        }
    }

    void theFirstPageIsThePicture() {
        m_scratch.python(
            "Image.new('L', (4, 4)).save('pages.tif', save_all=True, append_images=[Image.new('L', (9, 9))])");
        QCOMPARE(m_scratch.open("pages.tif").entries().size(), 2U);
        QCOMPARE(m_scratch.load("pages.tif").shape, Shape({4, 4}));
    }

    void rejectionsNameTheCause() {
        m_scratch.python(R"(
import io, pickle
np.savez('crc.npz', x=np.zeros(999)); d = bytearray(open('crc.npz', 'rb').read()); d[900] = 1; open('crc.npz', 'wb').write(d)
def header(name, descr, shape, rest=b''):
    with open(name, 'wb') as f: np.lib.format.write_array_header_1_0(f, dict(descr=descr, fortran_order=False, shape=shape)); f.write(rest)
header('huge.npy', '<f8', (2**40, 2**40))
header('cut.bin', '<f4', (64, 64), bytes(4096))
header('deep.npy', '|O', (), b'\x80\x02' + b']' * 99 + b'a' * 98 + b'.')
header('code.npy', '|O', (), b'\x80\x02cos\nsystem\nX\x09\x00\x00\x00touch ran\x85R.')
open('empty.png', 'w'); open('page.pt', 'w').write('<!DOCTYPE html>'); open('lfs.npy', 'w').write('version https://git-lfs.github.com/spec/v1'))");
        for (const auto& [file, cause] : std::map<QString, QString>{{"crc.npz", "CRC"},
                                                                    {"huge.npy", "impossible size"},
                                                                    {"cut.bin", "cut short"},
                                                                    {"deep.npy", "limit"},
                                                                    {"code.npy", "Python objects"},
                                                                    {"empty.png", "empty"},
                                                                    {"page.pt", "HTML"},
                                                                    {"lfs.npy", "LFS"},
                                                                    {".", "folder"}}) {
            const QString message = rejectionOf([&, name = file] { return m_scratch.load(name); });
            QVERIFY2(message.contains(cause) && message.contains(file), qPrintable(file + ": " + message));
        }
        QVERIFY(!QFile::exists(m_scratch / "ran"));
    }

    void dumpsAreGuessedOrReadAsTold() {
        m_scratch.python(R"(
import cv2
planes = cv2.cvtColor(photo(1, 1280, 720), cv2.COLOR_RGB2YUV_I420).ravel()
np.concatenate([planes[:921600], planes[921600:].reshape(2, -1).T.ravel()]).tofile('phone.bin')
chw(imagenet(photo())).tofile('planar.bin'); photo().tofile('bytes.raw')
yuv = cv2.cvtColor(photo(1), cv2.COLOR_RGB2YUV_I420); yuv.tofile('frame.bin'); np.save('frame.npy', cv2.cvtColor(yuv, cv2.COLOR_YUV2RGB_I420)))");
        QCOMPARE(m_scratch.load("planar.bin").shape, Shape({3, 96, 128}));
        QCOMPARE(m_scratch.load("bytes.raw").shape, Shape({96, 128, 3}));
        QCOMPARE(m_scratch.load("phone.bin").shape, Shape({720, 1280, 3}));
        QVERIFY(m_scratch.load("bytes.raw").guessed);
        QVERIFY(valuesOf(m_scratch.load("frame.bin")) == valuesOf(m_scratch.load("frame.npy")));
        const QString message = rejectionOf([&] { return m_scratch.load("bytes.raw", {{DType::UInt8, {10, 10}}}); });
        QVERIFY2(message.contains("100 bytes") && message.contains("36864"), qPrintable(message));
    }

    void aMappedFileMayBeTruncated() {
        m_scratch.python("np.save('big.npy', np.ones((4, 3, 256, 256), np.float32))");
        const Source source = m_scratch.open("big.npy");
        const Tensor tensor = source.load(source.choose());
        QVERIFY(QFile::resize(m_scratch / "big.npy", 100));
        QCOMPARE(inspect(tensor).statistics.all.count, tensor.size());
        QVERIFY(rejectionOf([&] { source.requireUndisturbed(); }).contains("changed"));
    }

    void mutatedFilesAreReadOrRejected() {
        std::mt19937 random(1);
        for (const auto& [name, parser] : std::map<std::string, std::string>{{"plain.npy", "npy"},
                                                                             {"dict.npy", "npy"},
                                                                             {"nested.pkl", "pickle"},
                                                                             {"legacy.pth", "pickle"},
                                                                             {"torch.safetensors", "safetensors"},
                                                                             {"typed.pb", "onnx"}}) {
            const InputFile file = InputFile::open(TI_ROOT "/tests/data/files/" + name);
            QVERIFY2(exercise(parser, file.bytes()) > 0, name.c_str());
            for (int round = 0; round < 1500; ++round) {
                std::string bytes(file.bytes().text());
                for (int flip = 0; flip <= round % 3; ++flip)
                    bytes[random() % bytes.size()] = static_cast<char>(random());
                QVERIFY(exercise(parser, Bytes::owning(bytes)) <= 4);
            }
            // Less the last three bytes, which in the ONNX message are only its optional name.
            for (Index size = 1; size < file.bytes().size() - 3; ++size)
                QVERIFY2(exercise(parser, file.bytes().slice(0, size)) == 0, name.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(FormatsTest)
#include "formats_test.moc"
