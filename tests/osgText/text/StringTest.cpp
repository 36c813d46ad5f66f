#include <osgText/String>

#include <gtest/gtest.h>

namespace string_test
{
using osgText::String;
using Points = std::vector<unsigned int>;
using namespace std::string_literals;

Points decode(const std::string& bytes, String::Encoding encoding) { return String(bytes, encoding); }

TEST(TextString, TakesPlainBytesAsLatin1) { EXPECT_EQ(Points(String("a\xE9"s)), (Points{'a', 0xE9})); }

TEST(TextString, DecodesEachEncodingWithOrWithoutItsMark)
{
    const struct
    {
        String::Encoding encoding;
        std::string mark, body;
    } cases[] = {{String::ENCODING_UTF8, "\xEF\xBB\xBF", "\xD0\x96\xF0\x9F\x98\x80"},
                 {String::ENCODING_UTF16_BE, "\xFE\xFF", "\x04\x16\xD8\x3D\xDE\x00"s},
                 {String::ENCODING_UTF16_LE, "\xFF\xFE", "\x16\x04\x3D\xD8\x00\xDE"s},
                 {String::ENCODING_UTF32_BE, "\0\0\xFE\xFF"s, "\0\0\x04\x16\0\x01\xF6\0"s},
                 {String::ENCODING_UTF32_LE, "\xFF\xFE\0\0"s, "\x16\x04\0\0\0\xF6\x01\0"s}};
    const Points expected{0x416, 0x1F600};
    for (const auto& [encoding, mark, body] : cases)
    {
        EXPECT_EQ(decode(body, encoding), expected);
        EXPECT_EQ(decode(mark + body, encoding), expected);
        EXPECT_EQ(decode(mark + body, String::ENCODING_SIGNATURE), expected);
    }
    EXPECT_EQ(String(L"\u0416\U0001F600").createUTF8EncodedString(), cases[0].body);
}

TEST(TextString, ReplacesBadBytesAndKeepsTheRest)
{
    EXPECT_EQ(decode("a\xFFz\xD0", String::ENCODING_UTF8), (Points{'a', 0xFFFD, 'z', 0xFFFD}));
    EXPECT_EQ(decode(std::string(5000, 'x'), String::ENCODING_UTF8), Points(5000, 'x'));
}
} // namespace string_test
