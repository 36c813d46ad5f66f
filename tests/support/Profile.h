#pragma once

#include <gtest/gtest.h>

#include <ostream>

namespace test
{

enum class Profile
{
    Compat,
    Core,
    Es3
};

/// The word that --profile takes.
inline const char* nameOf(Profile profile)
{
    return profile == Profile::Compat ? "compat" : profile == Profile::Core ? "core" : "es3";
}

inline std::ostream& operator<<(std::ostream& out, Profile profile) { return out << nameOf(profile); }

/// The base of a suite whose tests run once for each profile; GetParam() gives it.
using ProfileTest = testing::TestWithParam<Profile>;

} // namespace test

/// Runs the TEST_P tests of a suite on the profiles that follow its name.
#define TEST_ON_PROFILES(suite, ...)                                                                                   \
    INSTANTIATE_TEST_SUITE_P(On, suite, testing::Values(__VA_ARGS__), testing::PrintToStringParamName())

#define TEST_ON_ALL_PROFILES(suite)                                                                                    \
    TEST_ON_PROFILES(suite, test::Profile::Compat, test::Profile::Core, test::Profile::Es3)
