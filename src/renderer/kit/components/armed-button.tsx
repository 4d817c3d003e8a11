import { Button, type ButtonProps, Group } from '@mantine/core';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';

const ARMING_MS = 600;

/** Where an element sits in the layout, whatever has been scrolled. */
function placeOf(element: HTMLElement | null): string {
  let [left, top] = [0, 0];
  for (let box = element; box; box = box.offsetParent as HTMLElement | null) {
    left += box.offsetLeft;
    top += box.offsetTop;
  }
  return `${left},${top}`;
}

/**
 * A button that sends an order, or cannot be undone. It stays disabled for a moment after it appears or moves,
 * so that a click meant for whatever was there before cannot land on it.
 */
export function ArmedButton({ disabled, ...props }: ButtonProps & { onClick(): void }) {
  const button = useRef<HTMLButtonElement>(null);
  const [place, setPlace] = useState('');
  const [armedAt, setArmedAt] = useState<string | null>(null);

  useLayoutEffect(() => setPlace(placeOf(button.current)));
  useEffect(() => {
    setArmedAt(null);
    const timer = setTimeout(() => setArmedAt(place), ARMING_MS);
    return () => clearTimeout(timer);
  }, [place]);

  // The layout can also shift without this button rendering.
  function click() {
    const now = placeOf(button.current);
    if (now === armedAt) props.onClick();
    else setPlace(now);
  }

  return <Button ref={button} {...props} disabled={disabled || armedAt !== place} onClick={click} />;
}

interface Question {
  yes: string;
  no: string;
  busy?: boolean;
  blocked?: boolean;
  onAnswer(yes: boolean): void;
  children?: ReactNode;
}

export function YesOrNo({ yes, no, busy, blocked, onAnswer, children }: Question) {
  return (
    <Group gap="xs">
      <Button variant="default" disabled={busy} onClick={() => onAnswer(false)}>
        {no}
      </Button>
      <ArmedButton loading={busy} disabled={blocked} onClick={() => onAnswer(true)}>
        {yes}
      </ArmedButton>
      {children}
    </Group>
  );
}
