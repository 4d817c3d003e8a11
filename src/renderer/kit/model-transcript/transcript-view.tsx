import { Image, Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Transcript } from '#shared/catalogue/cycles';
import { Verbatim } from '../components/layout';

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Stack component="section" aria-label={title} gap={4}>
      <Title order={3}>{title}</Title>
      {children}
    </Stack>
  );
}

export function TranscriptView({ transcript: { answer, system, prompt, images } }: { transcript: Transcript }) {
  const texts = { Answer: answer ?? 'There is none.', 'System prompt': system, Prompt: prompt };
  return (
    <>
      {Object.entries(texts).map(([title, text]) => (
        <Section key={title} title={title}>
          <Verbatim>{text}</Verbatim>
        </Section>
      ))}
      {images.map((image) => (
        <Image key={image} src={`data:image/png;base64,${image}`} alt="A chart that the model was shown" radius="md" />
      ))}
    </>
  );
}
