#include "DistanceField.h"

#include <cmath>

namespace osgText
{
// A texel of coverage c is taken to lie c - 0.5 inside the outline. Each texel beside the outline then offers its
// distance to those within reach, which keep the shortest offer. Coverage so places the outline between texels.
std::vector<std::uint8_t> distanceField(const std::vector<std::uint8_t>& coverage, int width, int reach)
{
    const int height = static_cast<int>(coverage.size()) / width;
    const auto at = [&](int x, int y) {
        return coverage[std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)];
    };
    std::vector<float> distances(coverage.size(), static_cast<float>(reach));

    const auto offer = [&](int fromX, int fromY) {
        const int own = at(fromX, fromY);
        const float depth = own / 255.0f - 0.5f;
        for (int y = std::max(fromY - reach, 0); y <= std::min(fromY + reach, height - 1); ++y)
            for (int x = std::max(fromX - reach, 0); x <= std::min(fromX + reach, width - 1); ++x)
            {
                const bool inside = coverage[y * width + x] > 127;
                // A full or empty texel says nothing to those on its own side.
                if (own == (inside ? 255 : 0)) continue;
                const float gap = std::sqrt(static_cast<float>((x - fromX) * (x - fromX) + (y - fromY) * (y - fromY)));
                float& distance = distances[y * width + x];
                distance = std::min(distance, gap + (inside ? depth : -depth));
            }
    };

    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            if (const int own = at(x, y);
                own != at(x - 1, y) || own != at(x + 1, y) || own != at(x, y - 1) || own != at(x, y + 1))
                offer(x, y);

    std::vector<std::uint8_t> field(coverage.size());
    for (std::size_t i = 0; i < field.size(); ++i)
    {
        const float inward = coverage[i] > 127 ? distances[i] : -distances[i];
        field[i] = static_cast<std::uint8_t>(std::lround(127.5f * (1 + inward / reach)));
    }
    return field;
}
} // namespace osgText
