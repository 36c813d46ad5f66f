// What the records of osgSim have in common in all the file formats.
#pragma once

#include <osgSim/DOFTransform>
#include <osgSim/MultiSwitch>

#include <algorithm>

namespace osgSim::stored
{
/// Numbers that cost memory without costing bytes in the file. Beyond these, a file counts as damaged.
constexpr unsigned int maxSwitchSets = 65536, maxTextureUnit = 255;

/// Files hold only the put matrix.
inline void setPutAndInverse(DOFTransform& joint, const osg::Matrix& put)
{
    joint.setPutMatrix(put);
    joint.setInversePutMatrix(osg::Matrix::inverse(put));
}

inline bool hasOwnInversePut(const DOFTransform& joint)
{
    const osg::Matrix derived = osg::Matrix::inverse(joint.getPutMatrix());
    const auto isClose = [](double a, double b) { return std::abs(a - b) <= 1e-3 * (1 + std::abs(a)); };
    return !std::equal(derived.ptr(), derived.ptr() + 16, joint.getInversePutMatrix().ptr(), isClose);
}

inline bool hasSetNames(const MultiSwitch& node)
{
    for (unsigned int set = 0; set < node.getSwitchSetList().size(); ++set)
        if (!node.getValueName(set).empty()) return true;
    return false;
}
} // namespace osgSim::stored
