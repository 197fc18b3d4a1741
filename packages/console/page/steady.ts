import { useEffect, useState } from 'preact/hooks';

const STEADY_MS = 600;

/** False for a moment after `place` changes. What has just come under the pointer takes no click that was meant for something else. */
export function useSteady(place: unknown): boolean {
  const [steady, setSteady] = useState<{ place: unknown }>();
  useEffect(() => {
    const timer = setTimeout(() => setSteady({ place }), STEADY_MS);
    return () => {
      clearTimeout(timer);
      setSteady(undefined);
    };
  }, [place]);
  return steady !== undefined && steady.place === place;
}
